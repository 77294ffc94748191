import { HalvecError, UsageError } from '../base/errors.ts';
import type { ApiAnswer, ApiFailure, ApiRequest, OperationName, Operations } from './contract.ts';

/** A request that the server turned down. For an unknown word, `status` is 404 and `word` is set. */
export class ApiError extends HalvecError {
  override name = 'ApiError';
  readonly word?: string;
  readonly suggestions?: string[];

  constructor(
    readonly status: number,
    { error, word, suggestions }: ApiFailure,
  ) {
    super(error);
    this.word = word;
    this.suggestions = suggestions;
  }
}

type Method<Name extends OperationName> = (
  request?: ApiRequest<Name>,
  options?: { signal?: AbortSignal },
) => Promise<ApiAnswer<Name>>;

/** A method for each operation. Its request may be left out where it has no required part. */
export type Client = {
  [Name in OperationName]: Record<never, never> extends ApiRequest<Name>
    ? Method<Name>
    : (request: ApiRequest<Name>, options?: { signal?: AbortSignal }) => Promise<ApiAnswer<Name>>;
};

const ROUTES: { [Name in OperationName]: Operations[Name]['route'] } = {
  health: 'GET /api/health',
  info: 'GET /api/info',
  neighbors: 'GET /api/neighbors',
  neighborsOfMany: 'POST /api/neighbors',
  similarity: 'GET /api/similarity',
  embed: 'POST /api/embed',
  analogy: 'GET /api/analogy',
  compare: 'GET /api/compare',
  moved: 'GET /api/moved',
  complete: 'GET /api/complete',
  vectors: 'POST /api/vectors',
  rowsOfWords: 'POST /api/rows',
  words: 'GET /api/words',
  rows: 'GET /api/rows',
  tag: 'POST /api/tag',
  tagTexts: 'POST /api/tag',
  tagTokens: 'POST /api/tag',
};

/** The address without its query, fragment or final slash. A path stays, for a server behind a proxy. */
function baseOf(address: string | URL): string {
  const url = /^https?:\/\//i.test(String(address)) && URL.canParse(address) ? new URL(address) : undefined;
  if (!url || url.username || url.password) {
    throw new UsageError("a server's address looks like http://localhost:8417, with no user or password.");
  }
  return url.origin + url.pathname.replace(/\/$/, '');
}

function send(base: string, route: string, request: object, signal?: AbortSignal): Promise<Response> {
  const [method, path] = route.split(' ');
  if (method === 'POST') {
    const headers = { 'content-type': 'application/json' };
    return fetch(base + path, { method, headers, body: JSON.stringify(request), signal });
  }
  const given = Object.entries(request).filter(([, value]) => value !== undefined);
  return fetch(`${base}${path}?${new URLSearchParams(given)}`, { signal });
}

async function call(base: string, route: string, request: object, signal?: AbortSignal): Promise<unknown> {
  try {
    const response = await send(base, route, request, signal);
    const type = response.headers.get('content-type') ?? '';
    if (response.ok && type === 'application/octet-stream')
      return new Float32Array(await response.arrayBuffer());
    const answer = type.startsWith('application/json') ? await response.json() : undefined;
    if (answer !== undefined && response.ok) return answer;
    const error = `${base} answered ${response.status}, but not as halvec serve does. Check the address.`;
    throw new ApiError(response.status, typeof answer?.error === 'string' ? answer : { error });
  } catch (cause) {
    if (cause instanceof ApiError || signal?.aborted) throw cause;
    throw new HalvecError(`${base} did not answer. Check that halvec serve is running there.`, { cause });
  }
}

/** A client of `halvec serve`, for Node and browsers. */
export function createClient(address: string | URL): Client {
  const base = baseOf(address);
  const methods = Object.entries(ROUTES).map(([name, route]) => [
    name,
    (request = {}, { signal }: { signal?: AbortSignal } = {}) => call(base, route, request, signal),
  ]);
  return Object.fromEntries(methods);
}
