import { move, transferableSymbol, valueSymbol } from 'piscina';
import { explainSystemError, HalvecError } from '../base/errors.ts';
import { loadJob } from './load-job.ts';

export interface Task {
  name: string;
  args: unknown;
}

/** An error loses its class between threads, so a user's error travels as a value. */
export type Outcome = { result: unknown } | { problem: string };

export default async function perform({ name, args }: Task): Promise<Outcome> {
  const job = await loadJob(name);
  try {
    const result = await job.run(args);
    const movable = { [transferableSymbol]: job.transfer?.(result) ?? [], [valueSymbol]: { result } };
    return move(movable as never) as never;
  } catch (caught) {
    const error = explainSystemError(caught);
    if (error instanceof HalvecError) return { problem: error.message };
    throw error;
  }
}
