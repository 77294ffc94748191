import type { AddCommand } from '../options.ts';
import { addBuild, addCount, addReduce } from './build.ts';

export const spaceCommands: AddCommand[] = [addBuild, addCount, addReduce];
