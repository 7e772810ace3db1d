/** Plots that stretch to any width. Places are in per cent, and labels keep their size. */

import { h } from "../shared/dom.js";

/** @import {Child} from "../shared/dom.js" */

/**
 * @param {number} from The value at 0%.
 * @param {number} to The value at 100%.
 * @returns {(value: number) => number}
 */
export function scale(from, to) {
  return (value) => (100 * (value - from)) / (to - from);
}

/**
 * The multiples of a step between two values.
 * @param {number} low
 * @param {number} high
 * @param {number} step
 */
export function multiples(low, high, step) {
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/** @param {(Child | Child[])[]} shapes */
export function drawing(...shapes) {
  const stretched = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
  return h("svg", stretched, ...shapes);
}

/**
 * @param {number} x
 * @param {string} text
 */
export function xLabel(x, text) {
  return h("span.x-label", { style: `left:${x}%` }, text);
}

/**
 * @param {number} y
 * @param {string} text
 */
export function yLabel(y, text) {
  return h("span.y-label", { style: `top:${y}%` }, text);
}
