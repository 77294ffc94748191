export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

interface Placement {
  dot: Point;
  box: Box;
}

const DOT_RADIUS = 4;
const GAP = 5;
const STEP = 6;

const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const contains = (outer: Box, inner: Box): boolean =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

/** Stretches points to fill a frame. */
export function fitPoints(points: Point[], frame: Box): Point[] {
  const scale = (axis: keyof Point, length: number): number[] => {
    const values = points.map((point) => point[axis]);
    const least = Math.min(...values);
    const range = Math.max(...values) - least;
    return values.map((value) => frame[axis] + length * (range > 0 ? (value - least) / range : 0.5));
  };
  const ys = scale('y', frame.height);
  return scale('x', frame.width).map((x, index) => ({ x, y: ys[index] }));
}

function placesAround({ x, y }: Point, width: number, height: number): Box[] {
  const columns = { right: x + GAP, left: x - GAP - width, centre: x - width / 2 };
  const rows = { middle: y - height / 2, above: y - height - DOT_RADIUS, below: y + DOT_RADIUS };
  return [
    [columns.right, rows.middle],
    [columns.left, rows.middle],
    [columns.centre, rows.above],
    [columns.centre, rows.below],
    [x, rows.above],
    [x, rows.below],
    [x - width, rows.above],
    [x - width, rows.below],
  ].map(([x, y]) => ({ x, y, width, height }));
}

const dotAt = ({ x, y }: Point): Box => ({
  x: x - DOT_RADIUS,
  y: y - DOT_RADIUS,
  width: 2 * DOT_RADIUS,
  height: 2 * DOT_RADIUS,
});

/** The point itself, then a grid over the frame, nearest first. */
function* spotsAround(point: Point, frame: Box): Generator<Point> {
  yield point;
  const grid: Point[] = [];
  for (let y = frame.y + STEP; y < frame.y + frame.height; y += STEP) {
    for (let x = frame.x + STEP; x < frame.x + frame.width; x += STEP) grid.push({ x, y });
  }
  const distance = ({ x, y }: Point): number => (x - point.x) ** 2 + (y - point.y) ** 2;
  yield* grid.sort((a, b) => distance(a) - distance(b));
}

export interface Label extends Point {
  width: number;
  /** Where it has no room, its dot moves to the nearest spot that has. Any other is left out. */
  isRequired: boolean;
}

/** Gives each label, in order, a free place beside its dot. A label hides no other, and no dot that has one. */
export function placeLabels(labels: Label[], height: number, frame: Box): (Placement | undefined)[] {
  const dots = labels.map(dotAt);
  const taken: Box[] = [];
  const isFree = (box: Box): boolean => !taken.some((other) => overlap(box, other));
  return labels.map((label, index) => {
    // Earlier points matter more, so prefer the place whose first hidden dot comes last.
    const firstHidden = (box: Box): number => {
      const found = dots.findIndex((dot, other) => other > index && overlap(box, dot));
      return found < 0 ? dots.length : found;
    };
    for (const dot of label.isRequired ? spotsAround(label, frame) : [label]) {
      if (!isFree(dotAt(dot))) continue;
      const free = placesAround(dot, label.width, height).filter(
        (box) => contains(frame, box) && isFree(box),
      );
      const [box] = free.sort((a, b) => firstHidden(b) - firstHidden(a));
      if (!box) continue;
      taken.push(box, dotAt(dot));
      return { dot, box };
    }
    // A word that is wider than the frame is still drawn, as far as it goes.
    return label.isRequired ? { dot: label, box: placesAround(label, label.width, height)[0] } : undefined;
  });
}
