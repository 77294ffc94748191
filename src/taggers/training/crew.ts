const CLAIMED = 0;
/** On another cache line, so that waiting threads do not slow those that claim. */
const DONE = 16;
export const CREW_COUNTERS = 32;
/** A phase lasts about a millisecond, and waking a thread takes a good part of that. */
const SPINS_BEFORE_SLEEP = 20_000;

/**
 * Threads that run the same program on shared memory, and share out the tasks of each of its phases. A thread
 * that starts late, or never, holds nobody up. The counters start at zero.
 */
export class Crew {
  #end = 0;

  constructor(
    private readonly counters: Int32Array,
    readonly threads: number,
  ) {}

  /** Returns once some thread has run each of `count` tasks. Every thread must give the same count. */
  share(count: number, task: (index: number) => void): void {
    const { counters } = this;
    const start = this.#end;
    const end = start + count;
    this.#end = end;
    for (let next = Atomics.load(counters, CLAIMED); next < end; next = Atomics.load(counters, CLAIMED)) {
      if (Atomics.compareExchange(counters, CLAIMED, next, next + 1) !== next) continue;
      task(next - start);
      if (Atomics.add(counters, DONE, 1) + 1 === end) Atomics.notify(counters, DONE);
    }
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
