import type { AddCommand } from '../options.ts';
import { addAnalogy } from './analogy.ts';
import { addCompare } from './compare.ts';
import { addEvaluate } from './evaluate.ts';
import { addExport } from './export.ts';
import { addNeighbors } from './neighbors.ts';
import { addSimilarity } from './similarity.ts';

export const vectorCommands: AddCommand[] = [
  addNeighbors,
  addSimilarity,
  addAnalogy,
  addCompare,
  addEvaluate,
  addExport,
];
