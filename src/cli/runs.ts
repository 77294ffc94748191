// The usual ways for a command to call its library function and print the result.
import { UsageError } from '../base/errors.ts';
import type { Control } from '../base/progress.ts';
import type { Extras } from './command.ts';
import { withControl } from './control.ts';
import { printResult, write } from './print.ts';

type Call<Options, Result> = (options: Options) => Promise<Result>;
type Describe<Options, Result> = (result: Result, options: Options) => string | Promise<string>;

/** Shows progress meanwhile, and lets Ctrl-C stop it. */
export const controlled =
  <Options extends Control, Result>(call: Call<Options, Result>): Call<Options, Result> =>
  (options) =>
    withControl((control) => call({ ...options, ...control }));

export const reporting =
  <Options, Result>(call: Call<Options, Result>, describe: Describe<Options, Result>) =>
  async (options: Options, extras: Extras): Promise<void> =>
    printResult(await call(options), extras, (result) => describe(result, options));

/**
 * For a command whose product is text, so that its result is only a summary, and goes to standard error. A `report`
 * does so only when the text has taken standard output.
 */
export const streaming =
  <Options extends Control & { output: unknown }, Result>(
    call: Call<Options, Result>,
    describe: (result: Result) => string,
    kind: 'summary' | 'report' = 'summary',
  ) =>
  async (options: Options, extras: Extras): Promise<void> => {
    const isToFile = options.output !== '-';
    if (extras.json && !isToFile)
      throw new UsageError('--json prints a summary on standard output, so the text needs -o FILE.');
    const result = await controlled(call)(isToFile ? options : { ...options, output: write });
    if (extras.json || (isToFile && kind === 'report')) await printResult(result, extras, describe);
    else console.error(describe(result));
  };
