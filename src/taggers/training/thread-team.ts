const DONE = 0;
/** For each task, the last phase in which it was taken. A cache line away from what waiting threads read. */
const CLAIMS = 16;
export const countersFor = (tasks: number): number => CLAIMS + tasks;
/** A phase lasts about a millisecond, and waking a thread takes a good part of that. */
const SPINS_BEFORE_SLEEP = 20_000;

/**
 * Threads that run the same program on shared memory, and share out the tasks of each of its phases. A thread
 * that starts late, or never, holds nobody up. The counters start at zero.
 */
export class ThreadTeam {
  #phase = 0;
  #end = 0;

  constructor(
    private readonly counters: Int32Array,
    readonly threads: number,
    private readonly thread: number,
  ) {}

  /** Returns once some thread has run each of `count` tasks. Every thread must give the same count. */
  share(count: number, task: (index: number) => void): void {
    const { counters } = this;
    const phase = ++this.#phase;
    this.#end += count;
    const end = this.#end;
    const attempt = (index: number): void => {
      const last = Atomics.load(counters, CLAIMS + index);
      if (last >= phase || Atomics.compareExchange(counters, CLAIMS + index, last, phase) !== last) return;
      task(index);
      if (Atomics.add(counters, DONE, 1) + 1 === end) Atomics.notify(counters, DONE);
    };
    // A thread takes the same stretch each time, whose data its cache holds, then the others' from their ends.
    const [first, own] = [0, 1].map((edge) => Math.floor((count * (this.thread + edge)) / this.threads));
    for (let index = first; index < own; index++) attempt(index);
    for (let index = first + count - 1; index >= own; index--) attempt(index % count);
    for (
      let spins = 0, done = Atomics.load(counters, DONE);
      done < end;
      done = Atomics.load(counters, DONE)
    ) {
      if (++spins > SPINS_BEFORE_SLEEP) Atomics.wait(counters, DONE, done);
    }
  }

  /** Shares out a range in parts. Its length is read only within the phase, when it is sure to be current. */
  divide(parts: number, length: () => number, task: (start: number, end: number) => void): void {
    this.share(parts, (part) => {
      const [start, end] = [part, part + 1].map((edge) => Math.floor((length() * edge) / parts));
      if (end > start) task(start, end);
    });
  }
}
