import { formatCompact } from '../base/figures.ts';
import type { Control, Progress } from '../base/progress.ts';

interface Display {
  show(progress: Progress): void;
  stop(): void;
}

const SECONDS_BETWEEN_LINES = 10;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM'];

const amount = (value: number, unit: string): string =>
  unit === 'bytes' ? `${(value / 1e6).toFixed(1)} MB` : `${formatCompact(value)} ${unit}`;

function describe({ done, total, unit }: Progress, seconds: number): string {
  const share = total ? `${Math.floor((100 * done) / total)}%` : amount(done, unit);
  if (done === 0 || seconds < 0.1) return share;
  const left = total ? `, ${Math.ceil((seconds * (total - done)) / done)} s left` : '';
  return `${share}, ${amount(done / seconds, unit)}/s${left}`;
}

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

/** For logs: a line when a stage starts, and one now and then while it lasts. */
function lineDisplay(stage: string): Display {
  const start = performance.now();
  let lastLine = start;
  console.error(stage);
  return {
    show(progress) {
      if (secondsSince(lastLine) < SECONDS_BETWEEN_LINES) return;
      lastLine = performance.now();
      console.error(`${stage}: ${describe(progress, secondsSince(start))}`);
    },
    stop() {},
  };
}

async function barDisplays(): Promise<(stage: string) => Display> {
  const { SingleBar } = await import('cli-progress');
  return (stage) => {
    const start = performance.now();
    const format = `${stage.padEnd(16)} [{bar}] {status}`;
    const bar = new SingleBar({ format, barsize: 24, linewrap: true, clearOnComplete: true });
    bar.start(1, 0, { status: '' });
    return {
      show: (progress) =>
        bar.update(progress.total ? progress.done / progress.total : 0, {
          status: describe(progress, secondsSince(start)),
        }),
      stop: () => bar.stop(),
    };
  };
}

/** Runs a library call with its progress on standard error, and Ctrl-C as its abort signal. */
export async function withControl<Result>(work: (control: Control) => Promise<Result>): Promise<Result> {
  const open = process.stderr.isTTY ? await barDisplays() : lineDisplay;
  let current: { stage: string; display: Display } | undefined;
  const onProgress = (progress: Progress): void => {
    if (progress.stage !== current?.stage) {
      current?.display.stop();
      current = { stage: progress.stage, display: open(progress.stage) };
    }
    current.display.show(progress);
  };
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  // Once only: a second Ctrl-C ends the process at once.
  for (const name of STOP_SIGNALS) process.once(name, interrupt);
  try {
    return await work({ onProgress, signal: interruption.signal });
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
    current?.display.stop();
  }
}
