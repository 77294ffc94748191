// For commands whose product is a stream of text, and whose result is only a summary of it.
import { Option } from 'commander';
import { UsageError } from '../base/errors.ts';
import { printResult, write } from './print.ts';

interface Flags {
  output?: string;
  json?: boolean;
}

export const outputOption = (): Option =>
  new Option('-o, --output <file>', 'where to write (default: -, standard output)');

export const isToFile = (flags: Flags): flags is Flags & { output: string } =>
  flags.output !== undefined && flags.output !== '-';

/** The `output` of the library call. */
export function outputOf(flags: Flags): string | typeof write {
  if (isToFile(flags)) return flags.output;
  if (flags.json)
    throw new UsageError('--json prints a summary on standard output, so the text needs -o FILE.');
  return write;
}

/** A summary is a result only under `--json`. */
export async function printAside<Summary>(
  summary: Summary,
  flags: Flags,
  describe: (summary: Summary) => string,
): Promise<void> {
  if (flags.json) await printResult(summary, flags, describe);
  else console.error(describe(summary));
}

/** A report is a result, unless the text has taken standard output. */
export const printReport: typeof printAside = (report, flags, describe) =>
  (isToFile(flags) ? printResult : printAside)(report, flags, describe);
