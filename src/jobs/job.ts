/**
 * A unit of work that any thread can run. Its arguments and result are JSON values, file paths and typed
 * arrays, and the files it writes appear atomically.
 */
export interface Job<Args, Result> {
  /** The path of its module below the source root, without `.job.ts`: how a worker finds it. */
  readonly name: string;
  run(args: Args): Result | Promise<Result>;
  /** The buffers in a result that the job gives up, which saves copying them. */
  transfer?(result: Result): ArrayBuffer[];
}

export interface Runner {
  /** How many jobs run at once. */
  readonly threads: number;
  /** `transfer` lists buffers in `args` that the caller gives up, which saves copying them. */
  run<Args, Result>(job: Job<Args, Result>, args: Args, transfer?: ArrayBuffer[]): Promise<Result>;
}

/** Defines the default export of a `*.job.ts` module. */
export function defineJob<Args, Result>(
  name: string,
  run: (args: Args) => Result | Promise<Result>,
  transfer?: (result: Result) => ArrayBuffer[],
): Job<Args, Result> {
  return { name, run, transfer };
}
