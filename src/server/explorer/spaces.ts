import type { Served, State } from './state.ts';
import type { Scene } from './view.ts';

export const spaceNamed = ({ spaces }: Served, name: string): Served['spaces'][number] =>
  spaces.filter((space) => space.name === name)[0];

/** A space's name, and where it stands to the tagger's training. */
export function titleOf(served: Served, name: string): string {
  const { training } = spaceNamed(served, name);
  return training ? `${name} (${training} training)` : name;
}

/** Where to show a tagged word: before and after training. If no space is the one before, the present one stands in. */
export function trainingPair({ spaces }: Served, { space }: State): Pick<State, 'space' | 'compare'> {
  const nameAt = (stage: string) => spaces.find(({ training }) => training === stage)?.name;
  const [before = space, after = before] = [nameAt('before'), nameAt('after')];
  return { space: before, compare: after === before ? '' : after };
}

/** Whether a space has each of these words. */
export async function hasEach(scene: Scene, space: string, words: string[]): Promise<boolean[]> {
  return (await scene.client.vectors({ words, space }, scene)).map(Boolean);
}
