import type { AddCommand } from '../options.ts';

export const servingCommands: AddCommand[] = [];
