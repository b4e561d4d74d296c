import type { Span } from '../worker/rows/window';

// In pixels.
export const ROW_HEIGHT = 44;
export const HEAD_HEIGHT = 58;
/** Firefox lays out nothing taller than about 17 million. Past this, the rows move faster than the scroll bar. */
const TALLEST = 15_000_000;

export function bodyHeight(rows: number): number {
  return Math.min(rows * ROW_HEIGHT, TALLEST);
}

/** How many pixels of rows pass for one of scrolling, with `room` for rows in view. */
export function scrollRatio(rows: number, room: number): number {
  return rows * ROW_HEIGHT > TALLEST ? (rows * ROW_HEIGHT - room) / (TALLEST - room) : 1;
}

/** Where each column starts, then where the last ends. */
export function edgesOf(widths: readonly number[]): number[] {
  let sum = 0;
  return [
    0,
    ...widths.map((width) => {
      sum += width;
      return sum;
    }),
  ];
}

export function columnsInView(edges: readonly number[], left: number, room: number): Span {
  const end = edges.findIndex((edge) => edge >= left + room);
  return [
    Math.max(
      0,
      edges.findLastIndex((edge) => edge <= left),
    ),
    end < 0 ? edges.length - 1 : end,
  ];
}

/** The span with a margin, in whole steps, so that a little scrolling asks for nothing new. */
export function widened([start, end]: Span, step: number): Span {
  return [Math.max(0, Math.floor(start / step) - 1) * step, (Math.ceil(end / step) + 1) * step];
}

/** The offset nearest to the present one at which the span is in view, its start if not all of it fits. */
export function revealing([start, end]: Span, offset: number, room: number): number {
  return Math.min(start, Math.max(offset, end - room));
}

export function range([start, end]: Span): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, at) => start + at);
}
