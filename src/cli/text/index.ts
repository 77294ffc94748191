import type { AddCommand } from '../options.ts';
import { addDownload } from './download.ts';
import { addExtract } from './extract.ts';

export const textCommands: AddCommand[] = [addDownload, addExtract];
