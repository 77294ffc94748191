export interface Progress {
  stage: string;
  done: number;
  /** Absent when the size is unknown, as on standard input. */
  total?: number;
  unit: string;
}

/** What every long-running library function accepts. */
export interface Control {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** Announces a stage, and returns the function that reports each further amount done. */
export function startStage(
  control: Control,
  stage: string,
  unit: string,
  total?: number,
): (amount: number) => void {
  let done = 0;
  const advance = (amount: number): void => {
    control.signal?.throwIfAborted();
    done += amount;
    control.onProgress?.({ stage, done, total, unit });
  };
  advance(0);
  return advance;
}

/** Lets signals and timers in during long work on this thread. */
export const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
