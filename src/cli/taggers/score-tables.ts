import type { Comparison } from '../../scoring/comparison.ts';
import { percent, pValue } from '../../scoring/figures.ts';
import { numberTable } from '../print.ts';

function matrix<Cell>(names: string[], cells: Cell[][], format: (cell: Cell) => string): string {
  const rows = cells.map((row, index) => [
    `${index + 1} ${names[index]}`,
    ...row.map((cell, column) => (column === index ? '-' : format(cell))),
  ]);
  return numberTable([['', ...names.map((_, index) => `${index + 1}`)], ...rows]);
}

export const describePairs = (names: string[], { complementarity, significance }: Comparison): string[] => [
  `Complementarity: % of the row's errors that the column has right\n${matrix(names, complementarity, percent)}`,
  `Significance: p of the difference in accuracy, paired by sentence\n${matrix(names, significance, pValue)}`,
];
