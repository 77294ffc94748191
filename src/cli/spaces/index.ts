import type { AddCommand } from '../options.ts';

export const spaceCommands: AddCommand[] = [];
