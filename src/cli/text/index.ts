import type { AddCommand } from '../options.ts';

export const textCommands: AddCommand[] = [];
