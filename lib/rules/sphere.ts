import type { Geometry, Position } from '../model/text/geometry';

// On the globe an edge is an arc of a great circle. A long one bends towards the pole, and can cross a ring's other side.

type Vector = readonly [x: number, y: number, z: number];

interface Arc {
  readonly from: Vector;
  readonly to: Vector;
  readonly normal: Vector;
}

/** A shorter edge strays from the straight line by less than about 120 m. */
const LONG_EDGE_DEGREES = 1;

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

function onGlobe([longitude = 0, latitude = 0]: Position): Vector {
  const [x, y] = [(longitude * Math.PI) / 180, (latitude * Math.PI) / 180];
  return [Math.cos(y) * Math.cos(x), Math.cos(y) * Math.sin(x), Math.sin(y)];
}

/** Arcs that only touch, as neighbours do, do not cross. */
function arcsCross(a: Arc, b: Arc): boolean {
  const sides = [-dot(a.normal, b.from), dot(a.normal, b.to), dot(b.normal, a.from), -dot(b.normal, a.to)];
  return sides.every((side) => side > 1e-14) || sides.every((side) => side < -1e-14);
}

/** Whether a long edge of some polygon crosses another of its edges, when edges are arcs on the globe. */
export function crossesItselfOnGlobe({ shape, runs, parts }: Geometry): boolean {
  if (shape !== 'POLYGON') return parts.some(crossesItselfOnGlobe);
  const arcs = runs.flatMap((ring) =>
    ring.slice(1).map((end, at) => {
      const start = ring[at] ?? end;
      const [from, to] = [onGlobe(start), onGlobe(end)];
      return { from, to, normal: cross(from, to), long: Math.abs((end[0] ?? 0) - (start[0] ?? 0)) > LONG_EDGE_DEGREES };
    }),
  );
  return arcs.some((arc) => arc.long && arcs.some((other) => arcsCross(arc, other)));
}
