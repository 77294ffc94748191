import type { CountStore } from '../counts/store.ts';
import type { StageContext } from '../jobs/stage.ts';

export interface ReductionSettings {
  dimensions: number;
  seed: number;
}

export interface Reduction {
  /** Fewer than were asked for when the counts cannot fill them. */
  dimensions: number;
  /** Words without counts, whose rows follow the vocabulary's. */
  extraWords: string[];
  rows: Iterable<Float32Array>;
}

export type Reducer = (
  store: CountStore,
  settings: ReductionSettings,
  context: StageContext,
) => Promise<Reduction>;
