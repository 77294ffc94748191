/**
 * V8 sizes its heap for a server: over a long stream it would keep 100 MB of garbage. The settings hold for the whole
 * process, so the library leaves them to its caller.
 */
const FLAGS = [
  // The young generation stays as large as the start-up left it.
  '--semi-space-growth-factor=1',
  // Or V8 concludes from the first blocks that all tokens live long, and puts them where they are seldom freed.
  '--no-allocation-site-pretenuring',
  '--heap-growing-percent=20',
  // Collections are then so short that waking helpers costs more than they save.
  '--no-parallel-scavenge',
  // The compiler's own memory and time grow with what it inlines, and the code gets no faster.
  '--max-inlined-bytecode-size-cumulative=150',
  '--no-turbo-loop-peeling',
];

export async function keepHeapSmall(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  for (const flag of FLAGS) setFlagsFromString(flag);
}
