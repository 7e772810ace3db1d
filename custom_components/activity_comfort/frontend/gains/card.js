/** The gains card: each room's last week, against holding the usual temperature. */

import { absenceOf, absent } from "../shared/absence.js";
import { Card } from "../shared/card.js";
import { h } from "../shared/dom.js";
import { follow } from "../shared/feed.js";
import { header, icon } from "../shared/parts.js";
import { isRoom, ROOM_FILTER, roomName } from "../shared/rooms.js";
import { week } from "./week.js";
import { STYLES } from "./styles.js";

export class GainsCard extends Card {
  /** @override */
  static styles = STYLES;

  /** @type {Map<string, {news: News, unfollow: () => void}>} By device id. */
  #followed = new Map();

  static getStubConfig() {
    return {};
  }

  /**
   * @override
   * @param {string} room
   */
  static configFor(room) {
    return { rooms: [room] };
  }

  /** @override */
  static fields() {
    return [
      { name: "rooms", selector: { device: { filter: ROOM_FILTER, multiple: true } } },
      { name: "name", selector: { text: {} } },
    ];
  }

  /** @override */
  height() {
    return 110 + 125 * Math.max(this.hass ? this.#rooms().length : 0, 1);
  }

  /** @override */
  onHass() {
    this.refollow();
  }

  /** @override */
  refollow() {
    const rooms = this.visible ? this.#rooms() : [];
    for (const [room, { unfollow }] of this.#followed) {
      if (rooms.includes(room)) continue;
      unfollow();
      this.#followed.delete(room);
    }
    for (const room of rooms.filter((each) => !this.#followed.has(each))) {
      /** @type {News} */
      const news = {};
      const unfollow = follow(this.hass.connection, room, ["gains"], (changed) => {
        Object.assign(news, changed);
        this.redraw();
      });
      this.#followed.set(room, { news, unfollow });
    }
    this.redraw();
  }

  /** @override */
  draw() {
    const { words, hass } = this;
    const rooms = this.#rooms().map((room) => {
      const news = this.#followed.get(room)?.news ?? {};
      const [name, reason] = [roomName(hass, room), absenceOf(news)];
      const shown = reason ? absent(words, name, reason) : week(words, name, news.gains);
      return h("section.panel", { key: room }, shown);
    });
    const title = String(this.config.name || words.say("gains_title"));
    return [
      header(icon("mdi:leaf"), title, words.say(rooms.length ? "gains_about" : "no_rooms"), "good"),
      h("div.rooms", {}, rooms),
      rooms.length > 0 && h("p.text", {}, words.say("gains_estimated")),
    ];
  }

  /** The rooms that were chosen, or else all. */
  #rooms() {
    const { hass, config } = this;
    const chosen = [config.rooms ?? config.device_id ?? []].flat().map(String);
    if (chosen.length) return [...new Set(chosen)];
    return Object.values(hass.devices)
      .flatMap((device) => (device && isRoom(device) && !device.disabled_by ? device.id : []))
      .sort((a, b) => roomName(hass, a).localeCompare(roomName(hass, b), hass.locale.language));
  }
}
