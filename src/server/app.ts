import { type Context, Hono } from 'hono';
import { cors } from 'hono/cors';
import { HalvecError } from '../base/errors.ts';
import { type OperationName, operationsByRoute } from '../http/contract.ts';
import { addExplorer } from './assets.ts';
import type { Handlers } from './handlers.ts';
import { isLocalHost } from './listening.ts';
import { describeApi } from './openapi.ts';
import { describeFailure, Refusal, readRequest, statusOf } from './requests.ts';

export interface AppOptions {
  handlers: Handlers;
  /** The origins whose pages may read the API. */
  origins: string[];
  /** Whether to answer only requests that are addressed to this machine. */
  isLocal: boolean;
  /** Aborted once the last connection has closed. Work that it cuts short has not failed. */
  closing: AbortSignal;
}

function addRoute(app: Hono, route: string, names: OperationName[], handlers: Handlers): void {
  const [method, path] = route.split(' ');
  app.on(method, path, async (context) => {
    const [name, request] = await readRequest(context.req, names);
    const answer = await handlers[name](request as never, context.req.raw);
    if (answer instanceof Uint8Array)
      return context.body(answer, 200, { 'content-type': 'application/json' });
    if (!(answer instanceof Float32Array)) return context.json(answer);
    return context.body(new Uint8Array(answer.buffer), 200, { 'content-type': 'application/octet-stream' });
  });
}

function refuseRoute(app: Hono, context: Context): Response {
  const { method, path } = context.req;
  const allowed = app.routes.filter((route) => route.path === path).map((route) => route.method);
  if (!allowed.some((method) => method !== 'ALL')) {
    return context.json({ error: `nothing is at ${path}. The API is described at /api/openapi.json.` }, 404);
  }
  const error = `${path} takes ${allowed.join(' or ')}, not ${method}.`;
  return context.json({ error }, 405, { allow: allowed.join(', ') });
}

export function createApp({ handlers, origins, isLocal, closing }: AppOptions): Hono {
  const app = new Hono();
  if (isLocal) {
    app.use((context, next) => {
      if (isLocalHost(context.req.header('host'))) return next();
      throw new Refusal(
        403,
        'this server listens on loopback, so the Host header must be localhost or 127.0.0.1.',
      );
    });
  }
  if (origins.length > 0) {
    app.use('/api/*', cors({ origin: origins.includes('*') ? '*' : origins, allowMethods: ['GET', 'POST'] }));
  }
  for (const [route, names] of operationsByRoute()) addRoute(app, route, names, handlers);
  app.get('/api/openapi.json', (context) => context.json(describeApi()));
  addExplorer(app);
  app.notFound((context) => refuseRoute(app, context));
  app.onError((error, context) => {
    if (error instanceof HalvecError) return context.json(describeFailure(error), statusOf(error));
    if (!closing.aborted && !context.req.raw.signal.aborted) console.error('halvec:', error);
    return context.json({ error: 'halvec failed. The cause is in its log.' }, 500);
  });
  return app;
}
