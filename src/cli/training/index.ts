import type { AddCommand } from '../options.ts';

export const trainingCommands: AddCommand[] = [];
