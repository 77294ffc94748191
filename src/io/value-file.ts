// Values that pass between processes or runs of one job, typed arrays included. They are never kept for long.
import { readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { writeAtomically } from './atomic.ts';
import { permitted } from './confinement.ts';

export const writeValue = (path: string, value: unknown): Promise<void> =>
  writeAtomically(path, (temporaryPath) => writeFileSync(temporaryPath, serialize(value)));

export const readValue = <Value>(path: string): Value => deserialize(readFileSync(permitted(path)));
