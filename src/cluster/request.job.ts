import { confineTo } from '../io/confinement.ts';
import { readValue, writeValue } from '../io/value-file.ts';
import { defineJob } from '../jobs/job.ts';
import { loadJob } from '../jobs/load-job.ts';
import type { Task } from '../jobs/worker.ts';
import { resultPath } from './connection.ts';

/** The jobs whose every file passes the confinement. */
const CLUSTER_JOBS =
  /^(sources\/decode-block|(counts|counts\/dedupe|counts\/terms|reduce|taggers\/streaming|crossval)\/[a-z-]+)$/;

/** Runs the job that a file describes, touching nothing outside `folder`, and puts its result beside the file. */
export default defineJob(
  'cluster/request',
  async ({ request, folder }: { request: string; folder: string }) => {
    confineTo(folder);
    const { name, args } = readValue<Task>(request);
    if (!CLUSTER_JOBS.test(name)) throw new Error(`workers do not run the job "${name}"`);
    await writeValue(resultPath(request), await (await loadJob(name)).run(args));
  },
);
