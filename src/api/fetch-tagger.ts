import { inputError, mustBe } from '../base/errors.ts';
import { openModel } from '../taggers/model/model.ts';
import { Pipeline } from '../taggers/pipeline.ts';
import { TextTagger } from '../taggers/text-tagger.ts';

export type ModelSource = string | URL | Uint8Array | ArrayBuffer;

const open = async (bytes: Uint8Array, name: string): Promise<TextTagger> =>
  new TextTagger(new Pipeline(await openModel(bytes, name)));

/** Opens a model from its URL or its bytes. It needs nothing of Node's: this is the browser's `loadTagger`. */
export async function fetchTagger(source: ModelSource): Promise<TextTagger> {
  if (source instanceof Uint8Array) return open(source, 'the model');
  if (source instanceof ArrayBuffer) return fetchTagger(new Uint8Array(source));
  if (typeof source !== 'string' && !(source instanceof URL))
    throw mustBe('source', "a model's path, URL or bytes", source);
  const name = String(source);
  const response = await fetch(source).catch((error: Error) => {
    throw inputError(name, undefined, `${error.message}. Check the address.`);
  });
  if (!response.ok)
    throw inputError(name, undefined, `the server answered ${response.status}. Check the address.`);
  return open(new Uint8Array(await response.arrayBuffer()), name);
}
