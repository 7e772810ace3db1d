/** The chart card: the comfort zone, and the last day. */

import { header, icon, toneOf } from "../shared/parts.js";
import { RoomCard } from "../shared/room-card.js";
import { Timeline } from "./timeline.js";
import { STYLES } from "./styles.js";
import { zoneChart } from "./zone.js";

export class ChartCard extends RoomCard {
  /** @override @type {(keyof CardConfig)[]} */
  static switches = ["hide_zone", "hide_history"];
  /** @override */
  static styles = STYLES;

  #timeline = new Timeline(this);

  /** @override */
  topics() {
    return this.config.hide_zone ? ["comfort"] : ["comfort", "zone"];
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
      !config.hide_history && this.#timeline.draw(comfort.unit),
    ];
  }
}
