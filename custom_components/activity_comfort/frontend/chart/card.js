/** The chart card: the comfort zone, the plan, and the last day. */

import { header, icon, toneOf } from "../shared/parts.js";
import { RoomCard } from "../shared/room-card.js";
import { planChart } from "./plan.js";
import { Scrubber } from "./scrubber.js";
import { STYLES } from "./styles.js";
import { Timeline } from "./timeline.js";
import { zoneChart } from "./zone.js";

export class ChartCard extends RoomCard {
  /** @override @type {(keyof CardConfig)[]} */
  static switches = ["hide_zone", "hide_plan", "hide_history"];
  /** @override */
  static styles = STYLES;

  #timeline = new Timeline(this);
  #planScrubber = new Scrubber(this, { ahead: true });

  /** @override */
  height() {
    const { hide_zone: zone, hide_plan: plan, hide_history: history } = this.config;
    return 60 + (zone ? 0 : 220) + (plan ? 0 : 280) + (history ? 0 : 320);
  }

  /** @override */
  topics() {
    const { hide_zone: zone, hide_plan: plan } = this.config;
    return ["comfort", ...(zone ? [] : ["zone"]), ...(plan ? [] : ["plan"])];
  }

  /** @override */
  onNews() {
    const ready = this.following && this.news.presence === "ready";
    this.#timeline.keepCurrent(ready && !this.config.hide_history);
  }

  /** @override */
  forgetRoom() {
    super.forgetRoom();
    this.#timeline.keepCurrent(false);
    this.#timeline = new Timeline(this);
  }

  /** @override */
  contents() {
    const { words, config } = this;
    const { comfort } = this.news;
    const zone = config.hide_zone ? undefined : this.news.zone;
    const plan = config.hide_plan ? undefined : this.news.plan;
    if (!comfort) return [];
    const about =
      zone &&
      words.say(zone.assumed ? "zone_if_occupied" : "zone_for", {
        met: words.number(zone.met, 1),
        clo: words.number(zone.clo, 2),
      });
    return [
      header(icon("mdi:chart-bell-curve"), this.name, about, toneOf(comfort)),
      zone && zoneChart(words, zone, comfort),
      plan && planChart(words, this.#planScrubber, plan, comfort.unit),
      !config.hide_history && this.#timeline.draw(comfort.unit),
    ];
  }
}
