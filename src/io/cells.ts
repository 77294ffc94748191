/** Whether a cell is in the quotes that a spreadsheet puts around it, with those inside it doubled. */
export const isQuoted = (cell: string): boolean =>
  cell.length > 2 &&
  cell[0] === '"' &&
  cell.endsWith('"') &&
  !cell.slice(1, -1).replaceAll('""', '').includes('"');

export const unquoted = (cell: string): string =>
  isQuoted(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
