import { stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { explainSystemError, fileError, HalvecError } from '../base/errors.ts';
import type { Explainer } from '../space/explain.ts';
import { findManifest, MANIFEST_NAME } from '../space/manifest.ts';

/** Throws unless `space` holds the counts that its vectors were made from. Messages call it `name`. */
export async function openExplainer(space: string, name = space): Promise<Explainer> {
  const manifest = await findManifest(space).catch((cause: Error) => {
    const [path, shown] = [space, name].map((folder) => join(folder, MANIFEST_NAME));
    throw new HalvecError(cause.message.split(path).join(shown), { cause });
  });
  const { counts, vectors, settings, spool = [] } = manifest ?? {};
  if (!counts || !settings) {
    await stat(space).catch((error) => Promise.reject(explainSystemError(error, name)));
    throw fileError(
      name,
      "this has no counts to explain by. Name a space's folder, not a vector file or model.",
    );
  }
  if (vectors?.counts !== basename(counts.folder)) {
    throw fileError(
      name,
      'the vectors were not made from the present counts. Run "halvec reduce" on the space.',
    );
  }
  const { Explainer } = await import('../space/explain.ts');
  const parts = spool.map(({ folder }) => basename(folder));
  return new Explainer(name, counts, settings.window, parts.sort().join());
}

/** The same, or the reason why there is none. */
export const findExplainer = (space: string, name = space): Promise<Explainer | HalvecError> =>
  openExplainer(space, name).catch((error) => (error instanceof HalvecError ? error : Promise.reject(error)));
