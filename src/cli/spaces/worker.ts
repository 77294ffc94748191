import type { ClusterWorkerOptions } from '../../api/worker.ts';
import { counted } from '../../base/figures.ts';
import { withControl } from '../control.ts';
import { type AddCommand, clusterOption, examples, memoryOption, threadsOption } from '../options.ts';

export const addWorker: AddCommand = (program) =>
  program
    .command('worker')
    .description('take jobs from a cluster, until stopped')
    .argument('[folder]', 'the shared folder; nothing outside it is touched', '.')
    .addOption(clusterOption().makeOptionMandatory())
    .addOption(threadsOption())
    .addOption(memoryOption())
    .addHelpText('after', examples('worker /mnt/shared --cluster redis://head:6379 --memory 16G'))
    .action(async (folder: string, flags: ClusterWorkerOptions) => {
      const { worker } = await import('../../api/worker.ts');
      const { jobs } = await withControl((control) => worker({ ...flags, folder, ...control }));
      console.error(`Stopped after ${counted(jobs, 'job')}.`);
    });
