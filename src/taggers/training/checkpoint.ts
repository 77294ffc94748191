import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { readContainer, writeContainer } from '../../io/container-file.ts';
import { under } from '../arrays.ts';
import type { Arrays } from '../tagger.ts';

const CHECKPOINT_FORMAT = { kind: 'checkpoint', version: 1, remedy: 'Delete it, and train again.' };

/** Where a training stands after an epoch. */
export interface Standing {
  done: number;
  /** The fewest errors on the held-out part so far, and how many checks in a row were clearly worse. */
  fewestErrors?: number;
  setbacks: number;
  /** The tagger to keep if nothing better follows. */
  kept?: { epochs: number; errors: number; arrays: Arrays };
}

interface CheckpointMeta extends Omit<Standing, 'kept'> {
  fingerprint: string;
  kept?: { epochs: number; errors: number };
}

/** A file beside the model, from which a training with the same `fingerprint` goes on. */
export class Checkpoint {
  constructor(
    private readonly path: string,
    private readonly fingerprint: string,
  ) {}

  save({ kept, ...standing }: Standing, state: Arrays): Promise<void> {
    const meta: CheckpointMeta = {
      ...standing,
      fingerprint: this.fingerprint,
      kept: kept && { epochs: kept.epochs, errors: kept.errors },
    };
    return writeContainer(this.path, CHECKPOINT_FORMAT, meta, {
      ...under('state', state),
      ...under('kept', kept?.arrays ?? {}),
    });
  }

  /** Fills `state`, if the file is there and belongs to this training. */
  restore(state: Arrays): Standing | undefined {
    if (!existsSync(this.path)) return undefined;
    return readContainer<CheckpointMeta, Standing | undefined>(this.path, CHECKPOINT_FORMAT, (file) => {
      const { fingerprint, kept, ...standing } = file.header.meta;
      if (fingerprint !== this.fingerprint) return undefined;
      for (const [name, array] of Object.entries(state)) file.readInto(`state/${name}`, array);
      const arrays: Arrays = {};
      for (const [name, { type }] of Object.entries(file.header.arrays)) {
        if (name.startsWith('kept/')) arrays[name.slice('kept/'.length)] = file.array(name, type);
      }
      return { ...standing, kept: kept && { ...kept, arrays } };
    });
  }

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }
}
