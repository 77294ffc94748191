// Values that pass between processes or runs of one job, typed arrays included. They are never kept for long.

import { deserialize, serialize } from 'node:v8';
import { readContainer, writeContainer } from './container-file.ts';
import { SCRATCH_REMEDY } from './scratch.ts';

const FORMAT = { kind: 'value', version: 1, remedy: SCRATCH_REMEDY };

export const writeValue = (path: string, value: unknown, isExpendable?: true): Promise<void> =>
  writeContainer(path, { ...FORMAT, isExpendable }, {}, { bytes: serialize(value) });

export const readValue = <Value>(path: string): Value =>
  deserialize(readContainer(path, FORMAT, (file) => file.array('bytes', 'u8')));
