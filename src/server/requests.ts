// Turns what arrives into the checked input of an operation, or into a message that names the fault.

import type { HonoRequest } from 'hono';
import { UsageError } from '../base/errors.ts';
import { parseOptions, type Schema } from '../base/options.ts';
import { LIMITS } from '../http/contract.ts';
import { Refusal } from './refusal.ts';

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

export async function readRequest(request: HonoRequest, schema: Schema): Promise<unknown> {
  return parseOptions(
    schema,
    request.method === 'POST' ? await readBody(request) : readQuery(request, schema),
  );
}
