// Lays vectors out in two dimensions, away from the page's thread.
import { UMAP } from 'umap-js';
import { randomStream } from '../../kernels/random.ts';
import type { Point } from './label-layout.ts';

const NEIGHBORS = 10;

function unit(vector: number[]): number[] {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

self.onmessage = ({ data: vectors }: MessageEvent<number[][]>) => {
  // Seeded, so that a link always shows the same map; spread out, so that labels fit.
  const umap = new UMAP({
    nNeighbors: Math.min(NEIGHBORS, vectors.length - 1),
    minDist: 0.9,
    nEpochs: 300,
    random: randomStream(1),
  });
  self.postMessage(umap.fit(vectors.map(unit)).map(([x, y]): Point => ({ x, y })));
};
