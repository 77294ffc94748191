import { builtFile } from '../io/package-info.ts';
import type { Job } from './job.ts';

/** The build writes a file for each `*.job.ts`. */
export const loadJob = async (name: string): Promise<Job<unknown, unknown>> =>
  (await import(builtFile(`jobs/${name}.js`).href)).default;
