// Turns what arrives into the checked input of an operation, and a fault into its answer.

import type { HonoRequest } from 'hono';
import type { ClientErrorStatusCode } from 'hono/utils/http-status';
import { HalvecError, UsageError } from '../base/errors.ts';
import { parseOptions, type Schema } from '../base/options.ts';
import { type ApiFailure, LIMITS, OPERATIONS, type OperationName } from '../http/contract.ts';
import { UnknownWordError } from '../vectors/spelling.ts';

/** A request that is turned down with a status of its own. Any other HalvecError is a 400. */
export class Refusal extends HalvecError {
  constructor(
    readonly status: ClientErrorStatusCode,
    message: string,
  ) {
    super(message);
  }
}

export function describeFailure(error: HalvecError): ApiFailure {
  const unknown = error instanceof UnknownWordError && { word: error.word, suggestions: error.suggestions };
  return { error: error.message, ...unknown };
}

export function statusOf(error: HalvecError): ClientErrorStatusCode {
  if (error instanceof Refusal) return error.status;
  return error instanceof UnknownWordError ? 404 : 400;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

async function readBody(request: HonoRequest): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling would cut the connection before the refusal is sent.
  for await (const chunk of request.raw.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > LIMITS.bodyBytes) {
      throw new Refusal(413, `the body is over ${LIMITS.bodyBytes} bytes. Send less in one request.`);
    }
    chunks.push(chunk);
  }
  try {
    return JSON.parse(utf8.decode(Buffer.concat(chunks)));
  } catch (error) {
    throw new UsageError(`the body must be JSON in UTF-8: ${(error as Error).message}.`);
  }
}

function readQuery(request: HonoRequest, schema: Schema): unknown {
  try {
    decodeURIComponent(request.url);
  } catch {
    throw new UsageError('the parameters must be percent-encoded UTF-8. Write % itself as %25.');
  }
  const parameters = Object.entries(request.queries()).map(([name, [value, ...others]]) => {
    if (others.length > 0) throw new UsageError(`give \`${name}\` once only.`);
    return [name, schema[name]?.fromText?.(value) ?? value];
  });
  return Object.fromEntries(parameters);
}

/** Which of a route's operations is asked for, and its input. */
export async function readRequest(
  request: HonoRequest,
  names: OperationName[],
): Promise<[OperationName, unknown]> {
  const keyOf = (name: OperationName): string => Object.keys(OPERATIONS[name].input)[0];
  const given =
    request.method === 'POST' ? await readBody(request) : readQuery(request, OPERATIONS[names[0]].input);
  const [name = names[0], other] =
    names.length > 1 ? names.filter((name) => keyOf(name) in Object(given)) : names;
  if (other) throw new UsageError(`give \`${keyOf(name)}\` or \`${keyOf(other)}\`, not both.`);
  return [name, parseOptions(OPERATIONS[name].input as Schema, given)];
}
