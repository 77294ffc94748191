import { UsageError } from '../../../base/errors.ts';
import { MAX_ROUNDED_ROWS } from '../../../kernels/rounded-matrix.ts';
import type { FeatureKind } from '../../features/feature-set.ts';
import { READING_KINDS } from '../../features/word.ts';
import type { RawText, TrainingSetup } from '../../training/learner.ts';
import type { PresetName } from '../names.ts';
import type { Architecture, NeuralSettings, Schedule, StoredNetwork } from './method.ts';
import { chooseStandIns } from './stand-ins.ts';

type Preset = Omit<NeuralSettings, 'preset'>;

/** The presets' epochs suit a corpus of this size; a smaller one gets more of them, and smaller batches. */
const USUAL_TOKENS = 850_000;
const MAX_EPOCHS = 40;
const MIN_BATCH_TOKENS = 32;
const MIN_BATCHES = 300;
/** Transitions cost the square of the tagset, and in a large one most pairs are never seen. */
const MAX_TAGS_WITH_TRANSITIONS = 127;

const PAPER_WORD_COLUMNS = 50;
const PAPER_FEATURE_COLUMNS = 5;

function paperPreset(name: PresetName, wordColumns = PAPER_WORD_COLUMNS): Preset {
  const templates = [
    { kind: 'capitalisation', minWords: 1 } as const,
    ...(name.includes('cs') ? [{ kind: 'ending', minWords: 20 } as const] : []),
  ];
  const start = (index: number): number => wordColumns + index * PAPER_FEATURE_COLUMNS;
  return {
    inputs: start(templates.length),
    wordColumns,
    features: templates.map((template, index) => ({
      ...template,
      columns: [start(index), start(index + 1)],
    })),
    words: name === 'scsr' ? 'random' : 'tuned',
    window: 5,
    recurrent: 0,
    hidden: name === 'scsr' ? 150 : 100,
    activation: 'tanh',
    transitions: name.startsWith('s'),
    factored: false,
    schedule: {
      epochs: 5,
      batchTokens: 512,
      learningRate: 0.003,
      rowRate: 1,
      rowDamping: 0.01,
      weightDecay: 0.01,
      dropout: { inputs: 0.1, states: 0, hidden: 0 },
      wordDropout: 0,
      featureDropout: 0,
      perturbation: 0,
    },
  };
}

const AFFIXES: FeatureKind[] = [
  'suffix1',
  'suffix2',
  'suffix3',
  'suffix4',
  'suffix5',
  'prefix2',
  'prefix3',
  'prefix4',
];

function modernPreset(
  sizes: Pick<Architecture, 'inputs' | 'window' | 'recurrent' | 'hidden'>,
  schedule: Schedule,
  { examples, analyser }: TrainingSetup,
): Preset {
  const factored = analyser.tagset.hasAttributes;
  const templates = [
    { kind: 'form', minWords: 1 } as const,
    { kind: 'unaccented', minWords: 1 } as const,
    ...[
      'shape' as const,
      'outline' as const,
      'unaccentedEnding' as const,
      ...AFFIXES,
      ...(analyser.hasLexicon && !analyser.isTermList ? READING_KINDS : []),
    ].map((kind) => ({
      kind,
      minWords: 2,
    })),
  ];
  return {
    ...sizes,
    wordColumns: sizes.inputs,
    features: templates.map((template) => ({ ...template, columns: [0, sizes.inputs] })),
    words: 'mapped',
    activation: 'relu',
    transitions: factored || examples.tags.length <= MAX_TAGS_WITH_TRANSITIONS,
    factored,
    styled: true,
    standIns: chooseStandIns(examples, analyser),
    schedule,
  };
}

const DEFAULT_SCHEDULE: Schedule = {
  epochs: 6,
  batchTokens: 512,
  learningRate: 0.003,
  rowRate: 0.35,
  rowDamping: 0.01,
  weightDecay: 0,
  dropout: { inputs: 0.2, states: 0.05, hidden: 0.1 },
  wordDropout: 2,
  featureDropout: 6,
  perturbation: 0.03,
  vectorDropout: 0.6,
  variants: 0.25,
};

const FACTORED_SCHEDULE: Schedule = {
  ...DEFAULT_SCHEDULE,
  batchTokens: 768,
  rowRate: 0.25,
  dropout: { inputs: 0.25, states: 0.1, hidden: 0.15 },
  perturbation: 0,
};

const ACCURATE_SCHEDULE: Schedule = {
  ...DEFAULT_SCHEDULE,
  epochs: 12,
  batchTokens: 768,
  learningRate: 0.002,
  rowRate: 0.35,
  dropout: { inputs: 0.3, states: 0.2, hidden: 0.25 },
};

function presetOf(name: PresetName, setup: TrainingSetup): Preset {
  const { vectors, analyser } = setup;
  if (name === 'accurate')
    return modernPreset({ inputs: 128, window: 3, recurrent: 128, hidden: 256 }, ACCURATE_SCHEDULE, setup);
  // Agreement and government reach further than a part of speech does.
  if (name === 'default' && analyser.tagset.hasAttributes)
    return modernPreset({ inputs: 96, window: 3, recurrent: 64, hidden: 128 }, FACTORED_SCHEDULE, setup);
  if (name === 'default')
    return modernPreset({ inputs: 96, window: 3, recurrent: 32, hidden: 96 }, DEFAULT_SCHEDULE, setup);
  if (!vectors && name !== 'scsr') {
    throw new UsageError(
      `\`preset: '${name}'\` tunes word vectors: give \`vectors\`, or use scsr or the default.`,
    );
  }
  const preset = paperPreset(name, vectors?.dimensions);
  if (preset.inputs > MAX_ROUNDED_ROWS) {
    throw new UsageError(
      `\`preset: '${name}'\` takes vectors of up to about ${MAX_ROUNDED_ROWS} dimensions. Use the default.`,
    );
  }
  return preset;
}

/** Raw text is plenty, so less needs to be hidden or retyped. */
const ON_RAW_TEXT: Partial<Schedule> = {
  perturbation: 0,
  variants: 0.15,
  dropout: { inputs: 0.15, states: 0.05, hidden: 0.05 },
};
const PASSES_OVER_TEXT = 2;

/** Raw text adds most to a corpus up to this size. */
const SMALL_TOKENS = 40_000;

function afterPretraining(factored: boolean, tokens: number): Partial<Schedule> {
  const usual = { epochs: 10, learningRate: 0.002, rowRate: 0.3, perturbation: 0.02, variants: 0.1 };
  // Tags with attributes gain nothing from perturbation, which doubles the time.
  if (factored) return { ...usual, epochs: 8, perturbation: 0 };
  // A small corpus has little to add to what the text taught, so it moves the weights gently.
  if (tokens < SMALL_TOKENS)
    return { ...usual, epochs: 4, learningRate: 0.0012, rowRate: 0.1, perturbation: 0 };
  return usual;
}

/** A trained network needs few passes over a new kind of text. */
const GOING_ON: Schedule = {
  ...DEFAULT_SCHEDULE,
  epochs: 1,
  batchTokens: 128,
  learningRate: 0.001,
  rowRate: 0.3,
};

/** A network that goes on from a trained one keeps its shape. */
function goingOn(earlier: StoredNetwork, { examples, analyser }: TrainingSetup): NeuralSettings {
  const { shrunk: _, ...settings } = earlier.settings;
  const missing = chooseStandIns(examples, analyser) ?? {};
  const standIns = Object.fromEntries(
    Object.entries(settings.standIns ?? {}).filter(([kind]) => kind in missing),
  );
  return { ...settings, words: 'mapped', wordColumns: settings.inputs, standIns, schedule: GOING_ON };
}

/** Before it is fitted to the size of the corpus. */
function plannedSettings(setup: TrainingSetup): NeuralSettings {
  const { preset = 'default', rawText } = setup;
  const init = setup.init as StoredNetwork | undefined;
  if (init && init.settings.hidden > 0) return goingOn(init, setup);
  const { schedule, ...architecture } = presetOf(preset, setup);
  const pretrained = afterPretraining(architecture.factored, setup.examples.tokens.ids.length);
  const changes = rawText && rawText.shards > 1 ? ON_RAW_TEXT : init && pretrained;
  return { preset, ...architecture, schedule: { ...schedule, ...changes } };
}

export function resolveSettings(setup: TrainingSetup): NeuralSettings {
  const { rawText, examples } = setup;
  const { schedule, ...architecture } = plannedSettings(setup);
  const tokens = examples.tokens.ids.length + (rawText?.tokens ?? 0);
  const passes = Math.round(schedule.epochs * Math.max(1, Math.sqrt(USUAL_TOKENS / tokens)));
  // An epoch takes one shard.
  const epochs = Math.max(
    PASSES_OVER_TEXT * (rawText?.shards ?? 0),
    Math.min(setup.init ? MAX_EPOCHS / 2 : MAX_EPOCHS, passes),
  );
  const batchTokens = Math.max(
    MIN_BATCH_TOKENS,
    Math.min(schedule.batchTokens, Math.floor((tokens + (setup.rehearsal?.tokens ?? 0)) / MIN_BATCHES)),
  );
  const learningRate = setup.learningRate ?? schedule.learningRate;
  const rowRate = (schedule.rowRate * learningRate) / schedule.learningRate;
  return {
    ...architecture,
    schedule: { ...schedule, epochs: setup.epochs ?? epochs, batchTokens, learningRate, rowRate },
  };
}

/** A small corpus gets all the text, and larger ones a part. */
const MIN_PRETRAINING_SHARDS = 3;

const PRETRAINING: Partial<Schedule> = {
  learningRate: 0.004,
  perturbation: 0,
  variants: 0.1,
  wordDropout: 1,
  featureDropout: 2,
  dropout: { inputs: 0.1, states: 0, hidden: 0 },
};

/** The teacher's network as far as its LSTM, for one pass over the text. */
export function pretrainingSettings(setup: TrainingSetup): NeuralSettings {
  const settings = resolveSettings({ ...setup, preset: 'accurate' });
  const { shards } = setup.rawText as RawText;
  const wanted = Math.round(shards * Math.sqrt(SMALL_TOKENS / setup.examples.tokens.ids.length));
  const epochs = Math.min(shards, Math.max(MIN_PRETRAINING_SHARDS, wanted));
  return {
    ...settings,
    window: 0,
    hidden: 0,
    factored: false,
    schedule: { ...settings.schedule, ...PRETRAINING, epochs },
  };
}
