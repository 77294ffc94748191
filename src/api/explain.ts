import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { explainSystemError, inputError } from '../base/errors.ts';
import type { Explainer } from '../space/explain.ts';
import { findManifest } from '../space/manifest.ts';

/** Throws unless `space` holds the counts that its vectors were made from. Messages call it `name`. */
export async function openExplainer(space: string, name = space): Promise<Explainer> {
  const { counts, vectors } = (await findManifest(space)) ?? {};
  if (!counts) {
    await stat(space).catch((error) => Promise.reject(explainSystemError(error, name)));
    throw inputError(
      name,
      undefined,
      "this has no counts to explain by. Name a space's folder, not a vector file or model.",
    );
  }
  if (vectors?.counts !== basename(counts.folder)) {
    throw inputError(
      name,
      undefined,
      'the vectors were not made from the present counts. Run "halvec reduce" on the space.',
    );
  }
  const { Explainer } = await import('../space/explain.ts');
  return new Explainer(name, counts);
}
