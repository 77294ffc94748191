import type { AddCommand } from '../options.ts';

export const corpusCommands: AddCommand[] = [];
