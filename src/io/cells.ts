const QUOTED = /^"(?:[^"]|"")+"$/;

/** Whether a cell is in the quotes that a spreadsheet puts around it. */
export const isQuoted = (cell: string): boolean => cell[0] === '"' && QUOTED.test(cell);

export const unquoted = (cell: string): string =>
  isQuoted(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
