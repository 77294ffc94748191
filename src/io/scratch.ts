// Files that only carry a run's work from one job to the next. They are most of what a build writes, and are usually
// deleted before the disk has seen them, so flushing them would cost far more than doing them again after a power cut.
import { HalvecError } from '../base/errors.ts';
import type { ContainerFormat } from './container.ts';

export const SCRATCH_REMEDY = 'Delete the scratch folder that it lies in, and run the command again.';

export const scratchFormat = (kind: string): ContainerFormat => ({
  kind,
  version: 1,
  remedy: SCRATCH_REMEDY,
  isExpendable: true,
});

/** Of an error in another thread or on another machine, only the message arrives. */
export const isScratchDamage = (error: unknown): boolean =>
  error instanceof HalvecError && error.message.includes(SCRATCH_REMEDY);
