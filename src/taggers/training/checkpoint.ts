import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { type Arrays, under } from '../../base/named-arrays.ts';
import { readContainer, writeContainer } from '../../io/container-file.ts';
import type { HeldOutCheck } from './held-out.ts';

const CHECKPOINT_FORMAT = { kind: 'checkpoint', version: 1, remedy: 'Delete it, and train again.' };

/** Where a training stands after an epoch. */
export interface TrainingState {
  done: number;
  /** The fewest errors on the held-out part so far, and how many checks in a row were clearly worse. */
  fewestErrors?: number;
  setbacks: number;
  /** The tagger to keep if nothing better follows. */
  kept?: { epochs: number; check: HeldOutCheck; arrays: Arrays };
}

interface CheckpointMeta extends Omit<TrainingState, 'kept'> {
  fingerprint: string;
  kept?: { epochs: number; check: HeldOutCheck };
}

/** A file beside the model, from which a training with the same `fingerprint` goes on. */
export class Checkpoint {
  constructor(
    private readonly path: string,
    private readonly fingerprint: string,
  ) {}

  save({ kept, ...state }: TrainingState, weights: Arrays): Promise<void> {
    const meta: CheckpointMeta = {
      ...state,
      fingerprint: this.fingerprint,
      kept: kept && { epochs: kept.epochs, check: kept.check },
    };
    return writeContainer(this.path, CHECKPOINT_FORMAT, meta, {
      ...under('state', weights),
      ...under('kept', kept?.arrays ?? {}),
    });
  }

  /** Fills `weights`, if the file is there and belongs to this training. */
  restore(weights: Arrays): TrainingState | undefined {
    if (!existsSync(this.path)) return undefined;
    return readContainer<CheckpointMeta, TrainingState | undefined>(this.path, CHECKPOINT_FORMAT, (file) => {
      const { fingerprint, kept, ...state } = file.header.meta;
      if (fingerprint !== this.fingerprint) return undefined;
      for (const [name, array] of Object.entries(weights)) file.readInto(`state/${name}`, array);
      const arrays: Arrays = {};
      for (const [name, { type }] of Object.entries(file.header.arrays)) {
        if (name.startsWith('kept/')) arrays[name.slice('kept/'.length)] = file.array(name, type);
      }
      return { ...state, kept: kept && { ...kept, arrays } };
    });
  }

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }
}
