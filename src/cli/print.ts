import { once } from 'node:events';

/** Writes to standard output, and waits while a slow reader catches up. */
export async function write(output: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}

/** Prints a command's result: as one JSON value under `--json`, else as `describe` words it. */
export async function printResult<Result>(
  result: Result,
  { json }: { json?: boolean },
  describe: (result: Result) => string | Promise<string>,
): Promise<void> {
  return write(`${json ? JSON.stringify(result) : await describe(result)}\n`);
}

/** Lines up rows in columns. The columns listed in `rightAligned` hold numbers. */
export function formatTable(rows: string[][], rightAligned: number[] = []): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const pad = (cell: string, column: number): string =>
    rightAligned.includes(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** Every column but the first `labels` holds numbers. */
export const numberTable = (rows: string[][], labels = 1): string =>
  formatTable(rows, [...rows[0].keys()].slice(labels));
