/** Lanes over one stretch of time, whose values are read off by pointer or keyboard. */

import { h } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { dotted } from "../shared/parts.js";
import { multiples, scale, xLabel } from "./plot.js";

/** @import {Child} from "../shared/dom.js" */

/**
 * @typedef {object} Lane
 * @property {string} kind Its class.
 * @property {string} name
 * @property {Child[]} drawn
 * @property {(slot: number) => string} read
 */

/**
 * @typedef {object} Stretch
 * @property {number} start Seconds since 1970.
 * @property {number} end
 * @property {number} count Of its equal slots.
 * @property {Lane[]} lanes
 */

const TICK_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360];

/** @type {Record<string, number | undefined>} */
const SLOTS_A_KEY = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -12,
  PageUp: 12,
  Home: -Infinity,
  End: Infinity,
};

export class Scrubber {
  #card;
  #ahead;
  /** @type {number | null} The slot that is pointed at. */
  #slot = null;

  /**
   * @param {import("../shared/card.js").Card} card
   * @param {{ahead: boolean}} options Whether the present is the first slot, and not the last.
   */
  constructor(card, { ahead }) {
    this.#card = card;
    this.#ahead = ahead;
  }

  /**
   * @param {string} title
   * @param {Stretch} stretch
   */
  draw(title, stretch) {
    const { start, end, count, lanes } = stretch;
    const slot = this.#slot ?? (this.#ahead ? 0 : count - 1);
    const share = (slot + 0.5) / count;
    const time = this.#card.words.time(start + (slot / count) * (end - start));
    const pointed = this.#slot !== null;
    return h(
      "div.lanes",
      {
        tabindex: 0,
        role: "slider",
        "aria-label": title,
        "aria-valuemax": count - 1,
        "aria-valuenow": slot,
        "aria-valuetext": dotted(time, ...lanes.map(({ name, read }) => `${name} ${read(slot)}`)),
        ...this.#handlers(count),
      },
      h(
        "div",
        {},
        lanes.flatMap(({ kind, name, drawn, read }) => [
          h("div.caption.text", {}, h("span", {}, name), pointed && h("b", {}, read(slot))),
          h("div.plot", { class: kind }, drawn),
        ]),
      ),
      h("div.times", { class: pointed && "dimmed" }, this.#times(stretch)),
      pointed &&
        h(
          "div.cursor",
          { style: `left:${100 * share}%;--at:${100 * share}%` },
          h("span.tag", {}, time),
        ),
    );
  }

  /** @param {Stretch} stretch */
  #times({ start, end }) {
    const { words } = this.#card;
    const span = end - start;
    const step = 60 * (TICK_MINUTES.find((minutes) => span <= 4 * 60 * minutes + 1) ?? 360);
    const shift = words.zoneOffset(end);
    const x = scale(start + shift, end + shift);
    const ticks = multiples(start + shift, end + shift - 0.06 * span, step);
    return ticks.map((tick) => xLabel(x(tick), words.time(tick - shift)));
  }

  /** @param {number} count */
  #handlers(count) {
    /** @param {number | null} slot */
    const go = (slot) => {
      this.#slot = slot === null ? null : clamp(slot, 0, count - 1);
      this.#card.redraw();
    };
    /** @param {PointerEvent} event */
    const point = (event) => {
      const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
      go(Math.floor((count * (event.clientX - left)) / width));
    };
    return {
      onpointerdown: point,
      onpointermove: point,
      /** @param {PointerEvent} event A finger hides the reading, so that stays when it lifts. */
      onpointerleave: (event) => event.pointerType === "touch" || go(null),
      onpointercancel: () => go(null),
      onblur: () => go(null),
      /** @param {KeyboardEvent} event */
      onkeydown: (event) => {
        const move = SLOTS_A_KEY[event.key];
        if (move === undefined) return;
        event.preventDefault();
        go((this.#slot ?? (this.#ahead ? -1 : count)) + move);
      },
    };
  }
}
