import * as library from '../library.ts';
import * as schemas from '../options/index.ts';
import { command } from './command.ts';
import { printResult } from './print.ts';
import { controlled } from './runs.ts';

export const serve = command({
  name: 'serve',
  summary: 'answer lookups and tag text over HTTP, with an explorer for the browser',
  options: schemas.serve,
  arguments: ['vectors'],
  examples: [
    'serve pt',
    'serve pt --model pt.model',
    'serve pt cbow.vec --port 9000',
    'serve pt --cors http://localhost:5173',
  ],
  async run(options, extras) {
    const { url, spaces, close } = await controlled(library.serve)(options);
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, close);
    await printResult({ url, spaces }, extras, () => url);
    console.error('Open that address to explore; the API is described at /api/openapi.json. Ctrl-C stops.');
  },
});
