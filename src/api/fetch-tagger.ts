import { inputError } from '../base/errors.ts';
import { openModel } from '../taggers/model.ts';
import { TextTagger } from '../taggers/text-tagger.ts';

export type ModelSource = string | URL | Uint8Array | ArrayBuffer;

/** Opens a model from its URL or its bytes. It needs nothing of Node's: this is the browser's `loadTagger`. */
export async function fetchTagger(source: ModelSource): Promise<TextTagger> {
  if (source instanceof Uint8Array) return new TextTagger(openModel(source, 'the model'));
  if (typeof source !== 'string' && !(source instanceof URL)) return fetchTagger(new Uint8Array(source));
  const name = String(source);
  const response = await fetch(source).catch((error: Error) => {
    throw inputError(name, undefined, `${error.message}. Check the address.`);
  });
  if (!response.ok)
    throw inputError(name, undefined, `the server answered ${response.status}. Check the address.`);
  return new TextTagger(openModel(new Uint8Array(await response.arrayBuffer()), name));
}
