import { fstatSync, realpathSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { writeAtomically } from './atomic.ts';
import { explainSystemError, UsageError } from './errors.ts';
import { STANDARD_INPUT } from './open-bytes.ts';

/** A file, or a function that is given the output piece by piece; a promise that it returns is awaited. */
export type Output<Piece> = string | ((piece: Piece) => unknown);

/** Refuses an output that is one of the inputs, under whatever name. */
export function checkNotInput(output: string, inputs: string[]): void {
  const target = statSync(output, { throwIfNoEntry: false });
  if (!target?.isFile()) return;
  for (const input of inputs) {
    const source = input === STANDARD_INPUT ? fstatSync(0) : statSync(input, { throwIfNoEntry: false });
    if (source?.ino === target.ino && source.dev === target.dev) {
      throw new UsageError(`${output} is one of the inputs. Write the output somewhere else.`);
    }
  }
}

/** Lends `produce` the function that writes to an output. A file appears only once it is whole. */
export async function withOutput<Piece extends string | Uint8Array, Result>(
  output: Output<Piece>,
  inputs: string[],
  produce: (write: (piece: Piece) => unknown) => Promise<Result>,
): Promise<Result> {
  if (typeof output !== 'string') return produce(output);
  checkNotInput(output, inputs);
  const writeTo = async (path: string): Promise<Result> => {
    const file = await open(path, 'w');
    return produce((piece) => file.appendFile(piece)).finally(() => file.close());
  };
  const target = statSync(output, { throwIfNoEntry: false });
  // Renaming would replace a link, a device or a pipe, where the user meant what it leads to.
  if (!target || target.isFile()) return writeAtomically(target ? realpathSync(output) : output, writeTo);
  return writeTo(output).catch((error) => {
    throw explainSystemError(error);
  });
}
