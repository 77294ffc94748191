import { HalvecError } from '../../base/errors.ts';
import type { Route } from './routes.ts';

const NETWORK_FAULT = /^(?:ECONN|ENET|EHOST|EPIPE|ETIMEDOUT|EAI_AGAIN|HPE_)/;

/** The statuses of a server or proxy that is overloaded, or cannot reach the next one. */
export const BUSY = [408, 429, 500, 502, 503, 504];

/** A failure that another attempt may get past. One that `madeProgress` starts the count of attempts anew. */
export class PassingFailure extends Error {
  constructor(
    message: string,
    readonly madeProgress = false,
  ) {
    super(message);
  }
}

export const isNetworkFault = (error: unknown): error is Error =>
  NETWORK_FAULT.test(String((error as NodeJS.ErrnoException).code));

/** What to make of a request that got no answer. */
export function connectionFailure(error: Error, url: URL, { proxy }: Route): Error {
  if (error instanceof PassingFailure) return error;
  // A host with several addresses fails with an error for each, and no message of its own.
  const causes: NodeJS.ErrnoException[] = error instanceof AggregateError ? error.errors : [error];
  const reasons = causes.map(({ message }) => message.trim()).join('; ');
  const problem = `cannot connect${proxy ? ` through the proxy at ${proxy.host}` : ''} (${reasons})`;
  if (causes.some((cause) => cause.code !== 'ECONNREFUSED' && isNetworkFault(cause))) {
    return new PassingFailure(problem);
  }
  const advice = `Check the network and ${proxy?.variable ?? '`mirror`'}.`;
  return new HalvecError(`${url.origin}: ${problem}. ${advice}`, { cause: error });
}

export function proxyRefusal(status: number, url: URL, proxy: NonNullable<Route['proxy']>): Error {
  const problem = `the proxy at ${proxy.host} answered ${status}`;
  if (BUSY.includes(status)) return new PassingFailure(problem);
  const advice =
    status === 407
      ? `Give your name and password in ${proxy.variable}, as http://name:password@${proxy.host}.`
      : `Check ${proxy.variable}, or list ${url.hostname} in NO_PROXY.`;
  return new HalvecError(`${url.origin}: ${problem}. ${advice}`);
}
