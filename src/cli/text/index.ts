import type { AddCommand } from '../options.ts';
import { addExtract } from './extract.ts';

export const textCommands: AddCommand[] = [addExtract];
