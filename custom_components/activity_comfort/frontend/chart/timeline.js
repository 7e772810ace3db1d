/** The last day: fetching it, and naming all that its lanes show. */

import { h } from "../shared/dom.js";
import { icon, placeholder } from "../shared/parts.js";
import { activityLane, pmvLane, setpointLane, strokeOf, tint } from "./lanes.js";
import { heading, lineKey } from "./plot.js";
import { Scrubber } from "./scrubber.js";

const DAY = 24 * 3600;
/** Seconds between fetches, where the slots are shorter than this. */
const SHORTEST_WAIT = 15;

export class Timeline {
  #card;
  #scrubber;
  /** @type {Day | "loading" | "unrecorded" | "failed"} */
  #day = "loading";
  /** @type {{timer?: number} | undefined} */
  #fetching;
  /** @type {{day: Day, words: object, lanes: import("./scrubber.js").Lane[]} | undefined} */
  #drawn;

  /** @param {import("../shared/room-card.js").RoomCard} card */
  constructor(card) {
    this.#card = card;
    this.#scrubber = new Scrubber(card, { ahead: false });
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
    const { start, end } = day;
    const whole = end - start > DAY - 60;
    const title = whole ? words.say("last_day") : words.say("since", { time: words.time(start) });
    const share =
      day.in_band !== null && words.say("in_band", { share: words.percent(100 * day.in_band) });
    if (this.#drawn?.day !== day || this.#drawn.words !== words) {
      const lanes = [pmvLane(words, day), activityLane(words, day)];
      if (day.setpoints.flat(2).length) lanes.push(setpointLane(words, day, unit));
      this.#drawn = { day, words, lanes };
    }
    const { lanes } = this.#drawn;
    return h(
      "section.day",
      {},
      heading(title, share, (day.in_band ?? 0) >= 0.5 ? "good" : "idle"),
      this.#scrubber.draw(title, { start, end, count: day.pmv.length, lanes }),
      h(
        "ul.legend.text",
        {},
        day.activities.map(({ activity, seconds }) =>
          h(
            "li.bar-key",
            { style: tint(activity) },
            `${words.activity(activity)} ${words.duration(seconds)}`,
          ),
        ),
        lanes.length > 2 && day.thermostats.map((name, index) => lineKey(strokeOf(index), name)),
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
}
