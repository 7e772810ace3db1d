/** The comfort card: how a room feels, why, and what control does about it. */

import { h } from "../shared/dom.js";
import { button, dotted, header, toneOf } from "../shared/parts.js";
import { RoomCard } from "../shared/room-card.js";
import { chain } from "./chain.js";
import { controlRow } from "./control.js";
import { gauge } from "./gauge.js";
import { people } from "./people.js";
import { STYLES } from "./styles.js";

export class ComfortCard extends RoomCard {
  /** @override @type {(keyof CardConfig)[]} */
  static switches = ["hide_people", "hide_feedback"];
  /** @override */
  static styles = STYLES;

  /** @override */
  topics() {
    return ["comfort", "control", ...(this.config.hide_people ? [] : ["camera", "view"])];
  }

  /** @override */
  contents() {
    const { comfort, control } = this.news;
    if (!comfort || !control) return [];
    const activity = comfort.activity ?? comfort.assumed_activity;
    return [
      header(
        this.stateIcon("activity", activity),
        this.name,
        this.#summary(comfort),
        toneOf(comfort),
        this.#climate(comfort),
      ),
      h("div.hero", {}, gauge(this, comfort), !this.config.hide_people && people(this, comfort)),
      chain(this, comfort),
      controlRow(this, control, comfort.unit),
      !this.config.hide_feedback && this.#feedback(comfort),
    ];
  }

  /** @param {Comfort} comfort */
  #summary({ verdict, occupants, activity }) {
    const { words } = this;
    const count = occupants && words.say(occupants > 1 ? "people" : "person", { count: occupants });
    return dotted(verdict ? words.say(verdict) : activity && words.activity(activity), count || "");
  }

  /** @param {Comfort} comfort */
  #climate({ temperature, humidity, humidity_assumed: assumed, unit }) {
    if (temperature === null || humidity === null) return null;
    const { words } = this;
    return h(
      "div.climate",
      {},
      h("div.title", {}, words.temperature(temperature, unit)),
      !assumed && h("div.text", {}, words.say("humid", { humidity: words.percent(humidity) })),
    );
  }

  /** @param {Comfort} comfort */
  #feedback({ offset, offset_at_limit: atLimit, unit }) {
    const { words } = this;
    /** @type {(feeling: "too_cold" | "too_warm") => () => Promise<void>} */
    const give = (feeling) => async () => {
      const spent = atLimit && feeling === (offset > 0 ? "too_cold" : "too_warm");
      if (await this.act("give_feedback", { feeling }))
        this.toast(words.say(spent ? "feedback_spent" : `noted_${feeling}`));
    };
    const amount = words.temperature(Math.abs(offset), unit);
    return h(
      "div.feedback",
      {},
      h(
        "div.buttons",
        {},
        button("mdi:snowflake", words.say("too_cold"), give("too_cold"), { class: "cold" }),
        button("mdi:white-balance-sunny", words.say("too_warm"), give("too_warm"), {
          class: "warm",
        }),
      ),
      offset !== 0 &&
        h("p.text", {}, words.say(offset > 0 ? "likes_warmer" : "likes_cooler", { amount })),
    );
  }
}
