import { inputError } from '../../base/errors.ts';

export interface Header {
  dimensions: number;
  rows?: number;
}

export const isSemanticVectorsHeader = (line: string): boolean =>
  /^\s*-(?:vectortype|dimensions?)\s/i.test(line);

/** `ROWS DIMENSIONS`, if the line is that. */
export function word2vecHeader(line: string): Header | undefined {
  const [, rows, dimensions] = /^\s*(\d+)[ \t]+(\d+)\s*$/.exec(line) ?? [];
  return rows ? { rows: Number(rows), dimensions: Number(dimensions) } : undefined;
}

export function semanticVectorsHeader(line: string, name: string): Header {
  const type = /-vectortype\s+(\w+)/i.exec(line)?.[1] ?? 'REAL';
  const dimensions = /-dimensions?\s+(\d+)/i.exec(line)?.[1];
  if (!dimensions) throw inputError(name, 1, 'wanted a header such as "-vectortype REAL -dimension 200".');
  if (type.toUpperCase() !== 'REAL') {
    throw inputError(
      name,
      1,
      `these are ${type} vectors, and only REAL ones can be read. Build them as REAL.`,
    );
  }
  return { dimensions: Number(dimensions) };
}

export const formatSemanticVectorsHeader = (dimensions: number): string =>
  `-vectortype REAL -dimension ${dimensions}`;
