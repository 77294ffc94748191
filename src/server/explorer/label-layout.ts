export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

const DOT_RADIUS = 4;
const GAP = 5;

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

/**
 * Gives each point, in order, the first free place beside it, or none: dots never move to make room.
 * A label hides no other label and no dot that has one; a point whose dot it hides gets no place.
 */
export function placeLabels(
  points: Point[],
  widths: number[],
  height: number,
  frame: Box,
): (Box | undefined)[] {
  const size = 2 * DOT_RADIUS;
  const dots = points.map(({ x, y }) => ({
    x: x - DOT_RADIUS,
    y: y - DOT_RADIUS,
    width: size,
    height: size,
  }));
  const taken: Box[] = [];
  return points.map((point, index) => {
    const isFree = (box: Box): boolean => !taken.some((other) => overlap(box, other));
    if (!isFree(dots[index])) return undefined;
    const free = placesAround(point, widths[index], height).filter(
      (box) => contains(frame, box) && isFree(box),
    );
    // Earlier points matter more, so prefer the place whose first hidden dot comes last.
    const firstHidden = (box: Box): number => {
      const found = dots.findIndex((dot, other) => other > index && overlap(box, dot));
      return found < 0 ? dots.length : found;
    };
    const [place] = free.sort((a, b) => firstHidden(b) - firstHidden(a));
    if (place) taken.push(place, dots[index]);
    return place;
  });
}
