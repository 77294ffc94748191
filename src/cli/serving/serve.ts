import type { ServeOptions } from '../../server/serve.ts';
import { withControl } from '../control.ts';
import { type AddCommand, examples, integer, jsonOption, repeated } from '../options.ts';
import { printResult } from '../print.ts';
import { addSearchOptions } from '../vectors/reading.ts';

export const addServe: AddCommand = (program) => {
  addSearchOptions(program.command('serve'))
    .description('answer lookups and tag text over HTTP, with an explorer for the browser')
    .argument('[vectors...]', 'spaces, vector files or models')
    .option('--model <model>', 'a tagger to tag text with; its tuned vectors are served too')
    .option('--port <n>', 'port to listen on, or 0 for any free one (default: 8417)', integer)
    .option(
      '--host <address>',
      'address to listen on; there is no login (default: 127.0.0.1, this machine only)',
    )
    .option('--cors <origin>', 'let pages from this origin, or *, call the API; may be repeated', repeated)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'serve pt',
        'serve pt --model pt.model',
        'serve pt cbow.vec --port 9000',
        'serve pt --cors http://localhost:5173',
      ),
    )
    .action(async (vectors: string[], { json, ...options }: ServeOptions & { json?: boolean }) => {
      const { serve } = await import('../../server/serve.ts');
      const { url, spaces, close } = await withControl((control) =>
        serve({ vectors, ...options, ...control }),
      );
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, close);
      await printResult({ url, spaces }, { json }, () => url);
      console.error('Open that address to explore; the API is described at /api/openapi.json. Ctrl-C stops.');
    });
};
