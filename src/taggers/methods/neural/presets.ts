import { UsageError } from '../../../base/errors.ts';
import { MAX_ROUNDED_ROWS } from '../../../kernels/rounded-matrix.ts';
import type { Analyser } from '../../../morphology/analyser.ts';
import type { FeatureKind } from '../../features/feature-set.ts';
import { READING_KINDS } from '../../features/word.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import type { PresetName } from '../names.ts';
import type { Architecture, NeuralSettings, Schedule } from './method.ts';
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

const hasAttributes = ({ tagset }: Analyser): boolean => tagset.attributes.length > 1;

function modernPreset(
  sizes: Pick<Architecture, 'inputs' | 'window' | 'recurrent' | 'hidden'>,
  schedule: Schedule,
  { examples, analyser }: TrainingSetup,
): Preset {
  const factored = hasAttributes(analyser);
  const templates = [
    { kind: 'form', minWords: 1 } as const,
    { kind: 'unaccented', minWords: 1 } as const,
    ...[
      'shape' as const,
      'outline' as const,
      'unaccentedEnding' as const,
      ...AFFIXES,
      ...(analyser.hasLexicon ? READING_KINDS : []),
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
  variants: { copies: 2, share: 0.25 },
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
  if (name === 'default' && hasAttributes(analyser))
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

export function resolveSettings(setup: TrainingSetup): NeuralSettings {
  const preset = setup.preset ?? 'default';
  const { schedule, ...architecture } = presetOf(preset, setup);
  const tokens = setup.examples.tokens.ids.length;
  const epochs = Math.min(
    MAX_EPOCHS,
    Math.round(schedule.epochs * Math.max(1, Math.sqrt(USUAL_TOKENS / tokens))),
  );
  const batchTokens = Math.max(
    MIN_BATCH_TOKENS,
    Math.min(schedule.batchTokens, Math.floor(tokens / MIN_BATCHES)),
  );
  const learningRate = setup.learningRate ?? schedule.learningRate;
  const rowRate = (schedule.rowRate * learningRate) / schedule.learningRate;
  return {
    preset,
    ...architecture,
    schedule: { ...schedule, epochs: setup.epochs ?? epochs, batchTokens, learningRate, rowRate },
  };
}
