import type { SharedContext } from '../../vectors/shared-context.ts';
import { html } from './dom.ts';
import { fullCount } from './figures.ts';
import { card, note, type Scene } from './view.ts';
import { later } from './waiting.ts';

function sideCell({ link }: Scene, contexts: SharedContext[], side: SharedContext['side']): HTMLElement {
  const links = contexts
    .filter((context) => context.side === side)
    .map(({ word, share, counts }) =>
      html(
        'a',
        { href: link({ q: word }), title: `${(100 * share).toFixed(2)}% of what the two have in common` },
        html('bdi', {}, word),
        html('small', {}, counts.map(fullCount).join(' · ')),
      ),
    );
  return html('div', { class: side, role: 'group', 'aria-label': `On the ${side}` }, ...links);
}

/** A concordance of each neighbour between the contexts that it shares with `word`. It fills in when they come. */
export function contextsCard(scene: Scene, word: string): HTMLElement {
  const { k, space } = scene.state;
  const list = scene.client.neighbors({ word, k, space, explain: true }, scene).then(({ neighbors }) => {
    const rows = neighbors.map(({ word, contexts = [] }) => {
      const [left, right] = [sideCell(scene, contexts, 'left'), sideCell(scene, contexts, 'right')];
      return html('li', { 'data-word': word }, left, html('strong', { dir: 'auto' }, word), right);
    });
    return [html('ul', { class: 'contexts', 'aria-label': 'Shared contexts' }, ...rows)];
  });
  const legend = `The words that stand before and after both, the most telling nearest. Under each are its HAL counts with ${word} and with the neighbour.`;
  return card('Why they are near', note(legend), later(scene, 'Reading the counts…', list));
}
