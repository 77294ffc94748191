import type { AddCommand } from '../options.ts';
import { addServe } from './serve.ts';

export const servingCommands: AddCommand[] = [addServe];
