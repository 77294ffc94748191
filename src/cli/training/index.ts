import type { AddCommand } from '../options.ts';
import { addTrain } from './train.ts';

export const trainingCommands: AddCommand[] = [addTrain];
