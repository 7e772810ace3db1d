/** The buttons for too cold and too warm, and what keeps a press from doing anything. */

import { h } from "../shared/dom.js";
import { button, icon, row } from "../shared/parts.js";
import { DOMAIN } from "../shared/rooms.js";

/** @import {RoomCard} from "../shared/room-card.js" */

/**
 * The way to a room's options, for those who may change them.
 * @param {RoomCard} card
 * @param {Control} control
 * @param {"change_limits" | "change_usual"} label
 */
export function optionsLink({ hass, words }, control, label) {
  if (!hass.user?.is_admin) return words.say("ask_administrator");
  const href = `/config/integrations/integration/${DOMAIN}#config_entry=${control.entry_id}`;
  return h("a", { href }, words.say(label));
}

export class Feedback {
  #card;
  /** @type {Feeling | undefined} The last press, while something stops the next one like it. */
  #pressed;

  /** @param {RoomCard} card */
  constructor(card) {
    this.#card = card;
  }

  /**
   * @param {Comfort} comfort
   * @param {Control} control
   */
  draw({ feedback, unit }, control) {
    const { words } = this.#card;
    /** @type {(feeling: Feeling, symbol: string, tone: string) => import("../shared/dom.js").Child} */
    const offer = (feeling, symbol, tone) =>
      button(symbol, words.say(feeling), () => this.#give(feeling), { class: tone });
    const amount = words.temperature(Math.abs(feedback), unit);
    return h(
      "div.feedback",
      {},
      h(
        "div.buttons",
        {},
        offer("too_cold", "mdi:snowflake", "cold"),
        offer("too_warm", "mdi:white-balance-sunny", "warm"),
      ),
      feedback !== 0 &&
        h("p.text", {}, words.say(feedback > 0 ? "likes_warmer" : "likes_cooler", { amount })),
      this.#notice(control, unit),
    );
  }

  /**
   * @param {Control} control
   * @param {string} unit
   */
  #notice(control, unit) {
    const stop = this.#pressed && control.stops[this.#pressed];
    if (!this.#pressed || !stop) return null;
    const { words } = this.#card;
    const limited = stop.limit !== null;
    const limit = words.temperature(stop.limit, unit);
    const why = limited
      ? words.say(`limit_${control.side}_${this.#pressed}`, { limit })
      : words.say("feedback_spent_why");
    const link = optionsLink(this.#card, control, limited ? "change_limits" : "change_usual");
    const title = h("div.title", {}, words.say(limited ? "limit_stops" : "feedback_spent"));
    const text = h("span", {}, why, " ", link);
    return h("div.panel.stop", { role: "status" }, row(icon("mdi:cancel"), title, text, "warning"));
  }

  /** @param {Feeling} feeling */
  async #give(feeling) {
    const card = this.#card;
    const futile = card.news.control?.stops[feeling];
    if (!(await card.act("give_feedback", { feeling }))) return;
    this.#pressed = feeling;
    card.redraw();
    if (!futile) card.toast(card.words.say(`noted_${feeling}`));
  }
}
