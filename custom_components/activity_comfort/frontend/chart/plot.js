/** Plots that stretch to any width. Places are in per cent, and labels keep their size. */

import { h } from "../shared/dom.js";
import { through } from "../shared/numbers.js";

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

/**
 * The stretches of slots that are alike and not empty.
 * @template Value
 * @param {(Value | null | undefined)[]} slots
 * @param {(a: Value, b: Value) => boolean} alike
 */
export function stretches(slots, alike) {
  /** @type {{start: number, values: Value[]}[]} */
  const found = [];
  slots.forEach((value, index) => {
    if (value === null || value === undefined) return;
    const last = found.at(-1);
    const joins = last && last.start + last.values.length === index && alike(last.values[0], value);
    if (joins) last.values.push(value);
    else found.push({ start: index, values: [value] });
  });
  return found;
}

/**
 * A line with gaps where there is no value.
 * @param {(number | null | undefined)[]} slots
 * @param {(value: number) => number} y
 * @param {number[]} within Where in its slot each value is drawn, from 0 to 1.
 * @param {string} [style]
 */
export function trace(slots, y, within, style) {
  const x = scale(0, slots.length);
  const lines = stretches(slots, () => true).map(({ start, values }) => {
    /** @type {Point[]} */
    const points = values.flatMap((value, index) =>
      within.map((part) => /** @type {Point} */ ([x(start + index + part), y(value)])),
    );
    // A lone point is drawn only as a line of no length.
    return through([points[0], ...points]);
  });
  return h("path.trace", { d: lines.join(""), style });
}

/**
 * An axis in whole degrees that holds some temperatures.
 * @param {import("../shared/words.js").Words} words
 * @param {number[]} values
 */
export function degrees(words, values) {
  const low = Math.ceil(Math.min(...values)) - 1;
  const high = Math.floor(Math.max(...values)) + 1;
  const y = scale(high, low);
  return { y, labels: [high, low].map((value) => yLabel(y(value), `${words.number(value)}°`)) };
}

/**
 * @param {string} title
 * @param {string | false} remark
 * @param {import("../shared/parts.js").Tone} tone
 */
export function heading(title, remark, tone) {
  const pill = remark && h("span.share", { class: tone }, remark);
  return h("div.heading", {}, h("h3.title", {}, title), pill);
}

/**
 * A line's entry in a legend.
 * @param {string} style
 * @param {string} name
 */
export function lineKey(style, name) {
  const sample = h("path.trace", { d: "M1 4H19", style });
  return h("li.line-key", {}, h("svg", { viewBox: "0 0 20 8", "aria-hidden": true }, sample), name);
}
