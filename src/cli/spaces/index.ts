import type { AddCommand } from '../options.ts';
import { addBuild, addCount, addMerge, addReduce } from './build.ts';
import { addInfo } from './info.ts';
import { addWorker } from './worker.ts';

export const spaceCommands: AddCommand[] = [addBuild, addCount, addReduce, addMerge, addInfo, addWorker];
