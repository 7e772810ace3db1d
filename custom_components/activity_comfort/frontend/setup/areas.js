/** Rectangles in per cent of the picture. */

import { clamp } from "../shared/numbers.js";

/** A smaller one is a slip of the finger. */
export const SMALLEST = 3;

/** @param {Area} area */
export function position({ left, top, right, bottom }) {
  return `left:${left}%;top:${top}%;width:${right - left}%;height:${bottom - top}%`;
}

/**
 * @param {Point} corner
 * @param {Point} opposite
 * @returns {Area}
 */
export function between([x1, y1], [x2, y2]) {
  const [left, right] = [Math.min(x1, x2), Math.max(x1, x2)].map(tidy);
  const [top, bottom] = [Math.min(y1, y2), Math.max(y1, y2)].map(tidy);
  return { left, top, right, bottom };
}

/**
 * @param {Area} area
 * @param {Point} by
 */
export function moved({ left, top, right, bottom }, by) {
  const [x, y] = [clamp(by[0], -left, 100 - right), clamp(by[1], -top, 100 - bottom)];
  return between([left + x, top + y], [right + x, bottom + y]);
}

/**
 * @param {Area} area
 * @param {Point} by How far its lower right corner moves.
 */
export function resized({ left, top, right, bottom }, [x, y]) {
  const corner = [Math.max(right + x, left + SMALLEST), Math.max(bottom + y, top + SMALLEST)];
  return between([left, top], [corner[0], corner[1]]);
}

/** @param {number} edge */
function tidy(edge) {
  return Math.round(10 * clamp(edge, 0, 100)) / 10;
}
