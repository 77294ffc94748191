import { html, svg } from './dom.ts';
import { fitPoints, type Point, placeLabels } from './label-layout.ts';
import { card, note, type Scene } from './view.ts';
import { trouble } from './waiting.ts';

export interface MappedWord {
  word: string;
  vector: number[];
  role: 'origin' | 'listed' | 'further';
}

const MIN_WORDS = 4;
const LABEL_HEIGHT = 18;
const LABEL_PADDING = 4;
const MARGIN = 24;

function draw({ link }: Scene, frame: HTMLElement, words: MappedWord[], layout: Point[]): void {
  const { clientWidth: width, clientHeight: height } = frame;
  const points = fitPoints(layout, {
    x: MARGIN,
    y: MARGIN,
    width: width - 2 * MARGIN,
    height: height - 2 * MARGIN,
  });
  const texts = words.map(({ word }) => svg('text', { 'dominant-baseline': 'central' }, word));
  // The tables hold the same words, so the Tab key is spared a second pass.
  const marks = words.map(({ word, role }, index) =>
    svg('a', { href: link({ q: word }), class: role, tabindex: -1, 'data-word': word }, texts[index]),
  );
  frame.replaceChildren(svg('svg', {}, ...marks));
  const labels = texts.map((text, index) => ({
    ...points[index],
    width: text.getComputedTextLength() + 2 * LABEL_PADDING,
    isRequired: words[index].role !== 'further',
  }));
  for (const [index, place] of placeLabels(labels, LABEL_HEIGHT, { x: 0, y: 0, width, height }).entries()) {
    if (place) {
      const { dot, box } = place;
      marks[index].prepend(svg('circle', { cx: dot.x, cy: dot.y, r: labels[index].isRequired ? 3.5 : 2.5 }));
      texts[index].setAttribute('x', String(box.x + LABEL_PADDING));
      texts[index].setAttribute('y', String(box.y + box.height / 2));
    } else marks[index].remove();
  }
}

/** The map of some words, most important first. It fills in once a worker has laid them out. */
export function mapCard(scene: Scene, title: string, words: MappedWord[]): HTMLElement | undefined {
  if (words.length < MIN_WORDS || scene.signal.aborted) return undefined;
  const frame = html('div', {
    class: 'map',
    role: 'group',
    'aria-label': 'The nearest words, laid out in two dimensions',
  });
  frame.style.setProperty('--listed', String(words.filter(({ role }) => role !== 'further').length));
  const worker = new Worker('map-worker.js', { type: 'module' });
  scene.signal.addEventListener('abort', () => worker.terminate());
  worker.onerror = () => frame.replaceWith(trouble('The map could not be drawn.', scene.retry));
  worker.onmessage = ({ data: layout }: MessageEvent<Point[]>) => {
    worker.terminate();
    const observer = new ResizeObserver(() => draw(scene, frame, words, layout));
    observer.observe(frame);
    scene.signal.addEventListener('abort', () => observer.disconnect());
  };
  worker.postMessage(words.map(({ vector }) => vector));
  const section = card(title, frame, note('Similar words lie close together. The axes mean nothing.'));
  section.classList.add('map-card');
  return section;
}
