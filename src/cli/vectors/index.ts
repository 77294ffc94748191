import type { AddCommand } from '../options.ts';

export const vectorCommands: AddCommand[] = [];
