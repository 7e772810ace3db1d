/** The last day: fetching it, and reading values off it by pointer or keyboard. */

import { h } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { dotted, icon, placeholder } from "../shared/parts.js";
import { NO_VALUE } from "../shared/words.js";
import { activityLane, pmvLane, setpointLane, tint } from "./lanes.js";
import { multiples, scale, xLabel } from "./plot.js";

/** @import {Child} from "../shared/dom.js" */

const DAY = 24 * 3600;
/** Seconds between fetches, where the slots are shorter than this. */
const SHORTEST_WAIT = 15;
const TICK_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360];
const NAMED_ACTIVITIES = 6;

/** @type {Record<string, number | undefined>} */
const SLOTS_A_KEY = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -12,
  PageUp: 12,
  Home: -Infinity,
  End: Infinity,
};

export class Timeline {
  #card;
  /** @type {Day | "loading" | "unrecorded" | "failed"} */
  #day = "loading";
  /** @type {number | null} The slot that is pointed at. */
  #slot = null;
  /** @type {{timer?: number} | undefined} */
  #fetching;
  /** @type {{day: Day, words: object, lanes: Child[][]} | undefined} */
  #drawn;

  /** @param {import("../shared/room-card.js").RoomCard} card */
  constructor(card) {
    this.#card = card;
  }

  /** @param {boolean} wanted */
  keepCurrent(wanted) {
    if (wanted && !this.#fetching) void this.#fetch((this.#fetching = {}));
    if (!wanted) {
      clearTimeout(this.#fetching?.timer);
      this.#fetching = undefined;
    }
  }

  /** @param {string} unit */
  draw(unit) {
    const { words } = this.#card;
    const day = this.#day;
    if (typeof day === "string") {
      const symbol = icon(day === "loading" ? "mdi:timer-sand" : "mdi:database-off-outline");
      return h("div.panel.no-day", {}, placeholder(symbol, words.say(`history_${day}`)));
    }
    const whole = day.end - day.start > DAY - 60;
    const title = whole
      ? words.say("last_day")
      : words.say("since", { time: words.time(day.start) });
    const share =
      day.in_band !== null && words.say("in_band", { share: words.percent(100 * day.in_band) });
    return h(
      "section.day",
      {},
      h("div.heading", {}, h("h3.title", {}, title), share && h("span.share.good", {}, share)),
      this.#lanes(day, title, unit),
      h(
        "ul.legend.text",
        {},
        day.activities
          .slice(0, NAMED_ACTIVITIES)
          .map(({ activity, seconds }) =>
            h(
              "li",
              { style: tint(activity) },
              `${words.activity(activity)} ${words.duration(seconds)}`,
            ),
          ),
      ),
    );
  }

  /** @param {{timer?: number}} fetching */
  async #fetch(fetching) {
    /** @type {Day | null | undefined} */
    const day = await this.#card.command("history").catch(() => undefined);
    if (fetching !== this.#fetching) return;
    if (day !== undefined) this.#day = day ?? "unrecorded";
    else if (this.#day === "loading") this.#day = "failed";
    this.#card.redraw();
    const wait = Math.max(day ? (day.end - day.start) / day.pmv.length : 0, SHORTEST_WAIT);
    if (day !== null) fetching.timer = window.setTimeout(() => this.#fetch(fetching), 1000 * wait);
  }

  /**
   * @param {Day} day
   * @param {string} title
   * @param {string} unit
   */
  #lanes(day, title, unit) {
    const { words } = this.#card;
    const count = day.pmv.length;
    const slot = this.#slot ?? count - 1;
    const share = (slot + 0.5) / count;
    const time = words.time(day.start + share * (day.end - day.start));
    const setpoints = day.setpoints.map((slots) => words.temperature(slots[slot], unit));
    const activity = day.activity[slot];
    if (this.#drawn?.day !== day || this.#drawn.words !== words) {
      const lanes = [pmvLane(words, day), activityLane(words, day)];
      if (day.setpoints.flat(2).length) lanes.push(setpointLane(words, day));
      this.#drawn = { day, words, lanes };
    }
    const readings = [
      ["pmv", words.say("pmv"), words.signed(day.pmv[slot], 2)],
      ["activities", words.say("activity"), activity ? words.activity(activity) : NO_VALUE],
      ["setpoints", words.say("setpoint"), dotted(...setpoints)],
    ].slice(0, this.#drawn.lanes.length);
    const { lanes } = this.#drawn;
    const pointed = this.#slot !== null;
    return h(
      "div.lanes",
      {
        tabindex: 0,
        role: "slider",
        "aria-label": title,
        "aria-valuemax": count - 1,
        "aria-valuenow": slot,
        "aria-valuetext": dotted(time, ...readings.map(([, name, value]) => `${name} ${value}`)),
        ...this.#handlers(count),
      },
      h(
        "div",
        {},
        readings.flatMap(([kind, name, value], index) => [
          h("div.caption.text", {}, h("span", {}, name), pointed && h("b", {}, value)),
          h("div.plot", { class: kind }, lanes[index]),
        ]),
      ),
      h("div.times", { class: pointed && "dimmed" }, this.#times(day)),
      pointed &&
        h(
          "div.cursor",
          { style: `left:${100 * share}%;--at:${100 * share}%` },
          h("span.tag", {}, time),
        ),
    );
  }

  /** @param {Day} day */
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
        go((this.#slot ?? count) + move);
      },
    };
  }
}
