import { type BigIntStats, existsSync, fstatSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { sep } from 'node:path';
import { fileError, UsageError } from '../base/errors.ts';
import { writeAtomically } from './atomic.ts';
import { STANDARD_INPUT } from './open-bytes.ts';

/** A file, or a function that is given the output piece by piece; a promise that it returns is awaited. */
export type Output<Portion> = string | ((piece: Portion) => unknown);

/** Windows numbers its files past 2^53. */
const EXACT = { bigint: true } as const;

const statsOf = (path: string): BigIntStats | undefined =>
  existsSync(path) ? statSync(path, EXACT) : undefined;

/** Refuses an output that is one of the inputs, under whatever name. */
export function checkNotInput(output: string, inputs: string[]): void {
  const target = statsOf(output);
  if (!target?.isFile()) return;
  for (const input of inputs) {
    const source = input === STANDARD_INPUT ? fstatSync(0, EXACT) : statsOf(input);
    if (source?.ino === target.ino && source.dev === target.dev) {
      throw new UsageError(`${output} is one of the inputs. Write the output somewhere else.`);
    }
  }
}

/** Lends `produce` the function that writes to an output. A file appears only once it is whole. */
export async function withOutput<Portion extends string | Uint8Array, Result>(
  output: Output<Portion>,
  inputs: string[],
  produce: (write: (piece: Portion) => unknown) => Promise<Result>,
): Promise<Result> {
  if (typeof output !== 'string') return produce(output);
  checkNotInput(output, inputs);
  // Said now: the rename would find it out only after all the work.
  if (['/', sep].some((slash) => output.endsWith(slash)) || statsOf(output)?.isDirectory()) {
    throw fileError(output, 'this is a folder, and a file is needed. Check the path.');
  }
  return writeAtomically(output, async (path) => {
    const file = await open(path, 'w');
    return produce((piece) => file.appendFile(piece)).finally(() => file.close());
  });
}
