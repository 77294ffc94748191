import { statSync } from 'node:fs';
import { UsageError } from './errors.ts';

function identity(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Refuses an output that is one of the inputs, under whatever name or link. */
export function checkDistinctOutput(output: string, inputs: readonly string[]): void {
  const written = identity(output);
  const input = written && inputs.find((path) => identity(path) === written);
  if (input) throw new UsageError(`${output}: this would replace the input ${input}. Choose another output.`);
}
