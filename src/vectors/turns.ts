// Node accepts one connection each time round its event loop. If every round also did a turn of work, the last of
// 200 new clients would wait for 200 turns. So work stands aside until the connections stop coming.

/** A flood of connections still lets work go on after this many. */
const MAX_ROUNDS_HELD = 1024;

let hold: Promise<void> | undefined;
let hasAccepted = false;

const nextRound = (): Promise<void> =>
  new Promise((resume) => (globalThis.setImmediate ?? setTimeout)(resume));

async function holdWhileAccepting(): Promise<void> {
  // The rest of the round that accepted the first connection says nothing of a second.
  await nextRound();
  for (let round = 0; hasAccepted && round < MAX_ROUNDS_HELD; round++) {
    hasAccepted = false;
    await nextRound();
  }
  hold = undefined;
}

/** A server calls this for each connection that it accepts. */
export function noteConnection(): void {
  hasAccepted = true;
  hold ??= holdWhileAccepting();
}

/** Starts work at once, unless connections are being accepted. */
export function afterAccepting(work: () => void): void {
  if (hold) hold.then(work);
  else work();
}

/** Lets signals, connections and other requests be heard. */
export const nextTurn = (): Promise<void> => nextRound().then(() => hold);
