// Turns what arrives into the checked input of an operation, or into a message that names the fault.
import type { HonoRequest } from 'hono';
import { z } from 'zod';
import { UsageError } from '../base/errors.ts';
import { LIMITS } from '../vectors/client-contract.ts';
import { Refusal } from './refusal.ts';

const BOOLEAN = z.stringbool();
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

/** An address holds only text, so a parameter is converted if the schema wants a number or a boolean. */
function convert(value: string, field: unknown): unknown {
  if (field instanceof z.ZodDefault) return convert(value, field.unwrap());
  if (field instanceof z.ZodNumber && /^\d+$/.test(value)) return Number(value);
  return field instanceof z.ZodBoolean ? (BOOLEAN.safeParse(value).data ?? value) : value;
}

function readQuery(request: HonoRequest, schema: z.ZodObject): unknown {
  try {
    decodeURIComponent(request.url);
  } catch {
    throw new UsageError('the parameters must be percent-encoded UTF-8. Write % itself as %25.');
  }
  const parameters = Object.entries(request.queries()).map(([name, [value, ...others]]) => {
    if (others.length > 0) throw new UsageError(`${name}: give it once only.`);
    return [name, convert(value, schema.shape[name])];
  });
  return Object.fromEntries(parameters);
}

function explain(issue: z.core.$ZodIssue, schema: z.ZodObject): string {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(schema.shape).join(', ') || 'none';
    return `unknown parameter "${issue.keys[0]}". This operation takes: ${known}.`;
  }
  return `${issue.path.join('.') || 'the body'}: ${issue.message}.`;
}

export async function readRequest(request: HonoRequest, schema: z.ZodObject): Promise<unknown> {
  const input = request.method === 'POST' ? await readBody(request) : readQuery(request, schema);
  const { success, data, error } = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? 'this is required' : undefined),
  });
  if (success) return data;
  // A mistyped name is the likeliest cause of any other issue, and zod lists it last.
  const issue = error.issues.findLast(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  throw new UsageError(explain(issue, schema));
}
