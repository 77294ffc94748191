import type { ClientErrorStatusCode } from 'hono/utils/http-status';
import { HalvecError } from '../base/errors.ts';
import type { ApiFailure } from '../http/contract.ts';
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
