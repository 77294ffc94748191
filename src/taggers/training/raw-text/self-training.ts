// Learning from raw text: a large network learns from the text and the corpus, and tags a sample of the text, from
// which a small one learns what it knows. Each stage leaves its result in a folder, where a later run finds it.

import { existsSync } from 'node:fs';
import { readdir, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { schemeOf } from '../../../annotated/entities.ts';
import { HalvecError } from '../../../base/errors.ts';
import { readerOf } from '../../../base/named-arrays.ts';
import { startStage } from '../../../base/progress.ts';
import { makeFolder } from '../../../io/atomic.ts';
import { writeContainer } from '../../../io/container-file.ts';
import { readValue, writeValue } from '../../../io/value-file.ts';
import { mapInOrder } from '../../../jobs/in-order.ts';
import { checkpoint } from '../../../jobs/stage.ts';
import { withThreads } from '../../../jobs/thread-runner.ts';
import type { Conventions } from '../../../segmentation/conventions.ts';
import { Segmenter } from '../../../segmentation/segmenter.ts';
import { MODEL_FORMAT } from '../../model/model.ts';
import { respeller } from '../../pipeline.ts';
import { assembleModel, type ModelTraining } from '../assemble.ts';
import { ExamplesBuilder } from '../examples.ts';
import type { EarlierTagger, RawText } from '../learner.ts';
import type { PreparedCorpus } from '../prepared-corpus.ts';
import { fingerprint, type TrainedTagger, trainTagger } from '../train-tagger.ts';
import labelJob from './label.job.ts';
import { type ReadText, TextSample } from './sample.ts';

const SHARD_BYTES = 3 * 2 ** 20;
const MAX_SHARDS = 12;
/** The name of a training's own folder: the start of its fingerprint. */
const SCRATCH_NAME = /^[0-9a-f]{16}$/;

export interface Teacher {
  path: string;
  /** Tells it from another model of that name. */
  identity: number;
}

export interface TextTraining extends ModelTraining {
  readText: ReadText;
  /** A ready model, in place of one that is trained here. */
  teacher?: Teacher;
}

interface Shards {
  /** Of `Examples`. */
  files: string[];
  tokens: number;
}

const rawTextIn = ({ files, tokens }: Shards): RawText => ({
  shards: files.length,
  tokens,
  read: (shard) => readValue(files[shard]),
});

class SelfTraining {
  constructor(
    private readonly corpus: PreparedCorpus,
    private readonly conventions: Conventions,
    private readonly training: TextTraining,
    private readonly scratch: string,
  ) {}

  async run(sample: TextSample): Promise<TrainedTagger> {
    const { training } = this;
    const shards = await this.#cut(sample);
    // A student of the teacher's size would only repeat it.
    const teacherIsWanted = training.preset === 'accurate' && !training.teacher;
    const trained = teacherIsWanted
      ? await this.#trainTeacher(shards, training)
      : await this.#train('training the student', {
          ...training,
          rawText: rawTextIn(
            await this.#label(shards, training.teacher?.path ?? (await this.#storeTeacher(shards))),
          ),
        });
    return { ...trained, textTokens: shards.tokens };
  }

  /** Each stage has its own checkpoint: after `init`, the teacher and the student may have the same settings. */
  #train(stage: string, training: ModelTraining): Promise<TrainedTagger> {
    const own = { stage, checkpoint: join(this.scratch, `${stage}.checkpoint`) };
    return trainTagger(training.method, this.corpus, { ...training, ...own });
  }

  /** Into sentences and tokens, as the corpus would be. */
  async #cut(sample: TextSample): Promise<Shards> {
    const { corpus, conventions, training, scratch } = this;
    const count = Math.max(1, Math.round(sample.bytes / SHARD_BYTES));
    const files = Array.from({ length: count }, (_, shard) => join(scratch, `shard-${shard}`));
    const segmenter = new Segmenter(conventions, training.text.language, corpus.analyser);
    const respell = respeller(conventions);
    const advance = startStage(training, 'cutting the text', 'parts', count);
    let tokens = 0;
    for (const [shard, path] of files.entries()) {
      training.signal?.throwIfAborted();
      tokens += await checkpoint({ scratch }, `cut-${shard}`, async () => {
        const builder = new ExamplesBuilder(corpus.examples.tags);
        for (const paragraph of sample.part(shard, count))
          for (const forms of respell(segmenter.segment(paragraph, 0).spellings)) builder.add(forms);
        const examples = builder.finish();
        await writeValue(path, examples);
        return examples.tokens.ids.length;
      });
      advance(1);
    }
    return { files, tokens };
  }

  /** The training without the settings that are meant for its result alone. */
  get #teaching(): ModelTraining {
    const { epochs: _epochs, learningRate: _rate, ...shared } = this.training;
    return { ...shared, preset: 'accurate' };
  }

  async #pretrain(shards: Shards): Promise<EarlierTagger> {
    const { record, arrays } = await checkpoint({ scratch: this.scratch }, 'pretrained', async () => {
      const { record, arrays } = await this.#train('learning from the text', {
        ...this.#teaching,
        heldOut: [],
        rawText: rawTextIn(shards),
        pretrains: true,
      });
      return { record, arrays };
    });
    return { ...record, array: readerOf(arrays) };
  }

  async #trainTeacher(shards: Shards, training: ModelTraining): Promise<TrainedTagger> {
    const init = training.init ?? (await this.#pretrain(shards));
    return this.#train('training the teacher', { ...training, init });
  }

  /** Returns its file. */
  async #storeTeacher(shards: Shards): Promise<string> {
    const path = join(this.scratch, 'teacher');
    if (existsSync(path)) return path;
    const trained = await this.#trainTeacher(shards, this.#teaching);
    const { meta, arrays } = assembleModel(this.corpus, this.conventions, trained, this.#teaching);
    await writeContainer(path, MODEL_FORMAT, meta, arrays);
    return path;
  }

  async #label({ files, tokens }: Shards, teacher: string): Promise<Shards> {
    const advance = startStage(this.training, 'tagging the text', 'parts', files.length);
    const scheme = schemeOf(this.corpus.examples.tags, this.corpus.sentences);
    const taggedOf = (shard: string): string => `${shard}.tagged`;
    await withThreads({ threads: 1, ...this.training }, async (runner) => {
      const label = async (shard: string): Promise<void> => {
        const output = taggedOf(shard);
        if (!existsSync(output)) await runner.run(labelJob, { teacher, shard, output, scheme });
      };
      for await (const _ of mapInOrder(files, runner.threads, label)) advance(1);
    });
    return { files: files.map(taggedOf), tokens };
  }
}

/** Trains a tagger on the corpus and on raw text. `folder` holds the work, until it is done. */
export async function trainWithText(
  corpus: PreparedCorpus,
  conventions: Conventions,
  training: TextTraining,
  folder: string,
): Promise<TrainedTagger> {
  await makeFolder(folder);
  const sample = new TextSample(join(folder, 'halvec-sample'));
  try {
    await sample.draw(training.readText, MAX_SHARDS * SHARD_BYTES);
    if (sample.bytes === 0) throw new HalvecError('`text` holds no paragraph of prose. Check the path.');
    const name = fingerprint(corpus, [sample.fingerprint, conventions, training.teacher?.identity], training);
    const scratch = join(folder, name.slice(0, 16));
    return await new SelfTraining(corpus, conventions, training, scratch).run(sample);
  } finally {
    sample.close();
    await removeIfEmpty(folder);
  }
}

const removeIfEmpty = (folder: string): Promise<void> => rmdir(folder).catch(() => {});

/** A user may have had a folder of that name, so only what trainings put in it goes. */
export async function removeWork(folder: string): Promise<void> {
  for (const name of await readdir(folder))
    if (SCRATCH_NAME.test(name)) await rm(join(folder, name), { force: true, recursive: true });
  await removeIfEmpty(folder);
}
