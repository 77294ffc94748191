import { setMaxListeners } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { HalvecError } from '../../base/errors.ts';

export const STALL_MILLISECONDS = 60_000;
/** Node gives each of a host's addresses 250 ms, which on a slow link leaves only the last, however dead. */
const ADDRESS_MILLISECONDS = 5000;

export interface Route {
  agent: http.Agent;
  /** For messages: the proxy's URL may hold a password. */
  proxy?: { host: string; variable: string };
}

const variableOf = ({ protocol }: URL): string => (protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');

function proxyFor(url: URL): URL | undefined {
  const found = getProxyForUrl(url.href);
  if (!found) return undefined;
  // A bare `host:port` has been given the scheme of `url`. Other programs take it for plain HTTP.
  const proxy = Object.values(process.env).includes(found) ? found : found.replace(/^https/, 'http');
  if (/^https?:\/\//i.test(proxy) && URL.canParse(proxy)) return new URL(proxy);
  throw new HalvecError(
    `the proxy in ${variableOf(url)} or ALL_PROXY is no HTTP proxy. Give a URL such as http://proxy:3128, or list ${url.hostname} in NO_PROXY.`,
  );
}

/** The ways to servers: direct, or through the proxy that the environment names. Each keeps its connections. */
export class Routes {
  readonly #routes = new Map<string, Route>();
  readonly #closing = new AbortController();

  constructor() {
    setMaxListeners(0, this.#closing.signal);
  }

  to(url: URL): Route {
    const route = this.#routes.get(url.origin) ?? this.#open(url);
    this.#routes.set(url.origin, route);
    return route;
  }

  close(): void {
    for (const { agent } of this.#routes.values()) agent.destroy();
    this.#closing.abort();
  }

  #open(url: URL): Route {
    const isSecure = url.protocol === 'https:';
    const options = { keepAlive: true, autoSelectFamilyAttemptTimeout: ADDRESS_MILLISECONDS };
    const proxy = proxyFor(url);
    if (!proxy) return { agent: new (isSecure ? https : http).Agent(options) };
    // Until a proxy has answered, its connection belongs to no request, and would outlast one.
    const limits = { timeout: STALL_MILLISECONDS, signal: this.#closing.signal };
    return {
      agent: new (isSecure ? HttpsProxyAgent : HttpProxyAgent)(proxy, { ...options, ...limits }),
      proxy: { host: proxy.host, variable: variableOf(url) },
    };
  }
}
