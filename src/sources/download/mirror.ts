import { EventEmitter, once } from 'node:events';
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { HalvecError } from '../../base/errors.ts';
import { BUSY, connectionFailure, isNetworkFault, PassingFailure, proxyRefusal } from './failures.ts';
import { Routes, STALL_MILLISECONDS } from './routes.ts';

/** Wikimedia answers 429 to an address with more connections than two or three. */
const MAX_CONNECTIONS = 2;
const MAX_ATTEMPTS = 8;
const MAX_REDIRECTS = 5;
const MAX_WAIT_SECONDS = 900;

interface Request {
  method?: 'HEAD';
  headers?: OutgoingHttpHeaders;
}

/** The pause that a `Retry-After` header asks for, which it gives in seconds or as a date. */
function secondsAsked({ headers }: IncomingMessage): number {
  const value = headers['retry-after'] ?? '';
  if (/^\d+$/.test(value)) return Number(value);
  return (Date.parse(value) - (Date.parse(headers.date ?? '') || Date.now())) / 1000 || 0;
}

/** A dump server, asked politely: by name, on few connections, and never while it has asked for a pause. */
export class Mirror {
  readonly #routes = new Routes();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #allowed = MAX_CONNECTIONS;
  #active = 0;
  #pausedUntil = 0;

  constructor(
    private readonly root: URL,
    private readonly userAgent: string,
    private readonly signal: AbortSignal,
  ) {
    // A request that still waits for a proxy does not heed its signal.
    signal.addEventListener('abort', () => this.close());
  }

  /** The address of `path` for messages, without any password. */
  address(path: string): string {
    return `${this.root.origin}${this.root.pathname}${path}`;
  }

  refusal(path: string, { statusCode }: IncomingMessage): HalvecError {
    const advice =
      statusCode === 403
        ? 'Say who you are with `contact`, or try another `mirror`.'
        : 'Try another `mirror`.';
    return new HalvecError(`${this.address(path)}: the server answered ${statusCode}. ${advice}`);
  }

  /** Hands the response to `read`, and starts over after a passing failure of either. */
  async fetch<Result>(
    path: string,
    read: (response: IncomingMessage) => Promise<Result>,
    prepare: () => Request = () => ({}),
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      await this.#takeTurn();
      let response: IncomingMessage | undefined;
      try {
        response = await this.#send(new URL(path, this.root), prepare());
        this.#checkLoad(path, response);
        return await read(response);
      } catch (error) {
        this.signal.throwIfAborted();
        if (!(error instanceof PassingFailure || isNetworkFault(error))) throw error;
        if (error instanceof PassingFailure && error.madeProgress) attempt = 1;
        if (attempt === MAX_ATTEMPTS) {
          throw new HalvecError(
            `${this.address(path)}: ${error.message}, ${MAX_ATTEMPTS} times over. Run the command again to resume, or try another \`mirror\`.`,
          );
        }
        if (!response?.headers['retry-after']) this.#pause(2 ** attempt / 8);
      } finally {
        if (!response?.readableEnded) response?.destroy();
        this.#active--;
        this.#events.emit('free');
      }
    }
  }

  close(): void {
    this.#routes.close();
  }

  async #takeTurn(): Promise<void> {
    for (;;) {
      this.signal.throwIfAborted();
      const pause = this.#pausedUntil - performance.now();
      if (pause > 0) await sleep(pause, undefined, { signal: this.signal });
      else if (this.#active >= this.#allowed) await once(this.#events, 'free');
      else break;
    }
    this.#active++;
  }

  #pause(seconds: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + 1000 * seconds);
  }

  #checkLoad(path: string, response: IncomingMessage): void {
    const { statusCode = 0 } = response;
    if (!BUSY.includes(statusCode)) return;
    if (statusCode === 429) this.#allowed = 1;
    const seconds = secondsAsked(response);
    if (seconds > MAX_WAIT_SECONDS) {
      throw new HalvecError(
        `${this.address(path)}: the server asks for a pause of ${Math.ceil(seconds / 60)} minutes. Run the command again then, or try another \`mirror\`.`,
      );
    }
    this.#pause(seconds);
    throw new PassingFailure(`the server answered ${statusCode}`);
  }

  #request(url: URL, { method, headers }: Request): Promise<IncomingMessage> {
    const route = this.#routes.to(url);
    const { agent, proxy } = route;
    return new Promise((resolve, reject) => {
      const outgoing = (url.protocol === 'https:' ? https : http).request(url, {
        method,
        headers: { ...headers, 'user-agent': this.userAgent, 'accept-encoding': 'identity' },
        agent,
        timeout: STALL_MILLISECONDS,
        signal: this.signal,
      });
      outgoing.on('timeout', () => outgoing.destroy(new PassingFailure('the server fell silent')));
      outgoing.on('error', (error) => reject(connectionFailure(error, url, route)));
      outgoing.on('proxyConnect', ({ statusCode }) => {
        if (proxy && statusCode >= 300) reject(proxyRefusal(statusCode, url, proxy));
      });
      outgoing.on('response', (response) => {
        if (proxy && response.statusCode === 407) reject(proxyRefusal(407, url, proxy));
        else resolve(response);
      });
      outgoing.end();
    });
  }

  async #send(url: URL, request: Request, redirects = 0): Promise<IncomingMessage> {
    const response = await this.#request(url, request);
    const { statusCode = 0, headers } = response;
    if (statusCode < 300 || statusCode >= 400 || !headers.location) return response;
    response.destroy();
    const target = URL.canParse(headers.location, url) ? new URL(headers.location, url) : undefined;
    if (redirects === MAX_REDIRECTS || !target || ![url.protocol, 'https:'].includes(target.protocol)) {
      throw new HalvecError(
        `${url.origin}${url.pathname}: its redirects are endless or unsafe. Try another \`mirror\`.`,
      );
    }
    return this.#send(target, request, redirects + 1);
  }
}
