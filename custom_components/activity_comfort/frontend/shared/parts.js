/** Pieces that all cards are built from. */

import { h } from "./dom.js";

/** @import {Attributes, Child} from "./dom.js" */

/** @typedef {"good" | "cold" | "warm" | "warning" | "active" | "idle"} Tone */

/** @type {Record<string, Tone>} */
const VERDICTS = { comfortable: "good", too_cold: "cold", too_warm: "warm" };

/** @param {Comfort} comfort */
export function toneOf(comfort) {
  return VERDICTS[comfort.verdict ?? ""] ?? "idle";
}

/** @param {string} name */
export function icon(name) {
  return h("ha-icon", { icon: name });
}

/**
 * An icon beside two lines, as on a tile.
 * @param {Child} symbol
 * @param {Child} title
 * @param {Child} text
 * @param {Tone} [tone]
 * @param {Child} [end]
 */
export function row(symbol, title, text, tone = "idle", end = null) {
  return h(
    "div.row",
    { class: tone },
    h("div.badge", {}, symbol),
    h("div.lines", {}, title, text && h("div.text", {}, text)),
    end,
  );
}

/**
 * A card's first row.
 * @param {Child} symbol
 * @param {string} title
 * @param {Child} text
 * @param {Tone} [tone]
 * @param {Child} [end]
 */
export function header(symbol, title, text, tone, end) {
  return row(symbol, h("h2.title", {}, title), text, tone, end);
}

/**
 * @param {string | null} symbol
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(symbol, label, onclick, attributes) {
  const text = h("span", {}, label);
  return h("button.button", { onclick, ...attributes }, symbol && icon(symbol), text);
}

/**
 * @param {string} symbol
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(symbol, label, onclick, attributes) {
  const named = { onclick, title: label, "aria-label": label, ...attributes };
  return h("button.button.square", named, icon(symbol));
}

/**
 * What fills a panel that has nothing else to show.
 * @param {Child} symbol
 * @param {string} title
 * @param {Child[]} more
 */
export function placeholder(symbol, title, ...more) {
  return h("div.placeholder", {}, symbol, h("div.title", {}, title), more);
}

/** @param {(string | false | null | undefined)[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}
