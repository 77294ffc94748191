// How scores are written, on a terminal and in a report alike.

export const percent = (share: number | null | undefined): string =>
  share == null ? '-' : (100 * share).toFixed(2);

export const pValue = (p: number): string => (p < 0.001 ? '<0.001' : p.toFixed(3));
