/** A card that follows one room. */

import { absenceOf, absent } from "./absence.js";
import { Card } from "./card.js";
import { h } from "./dom.js";
import { follow } from "./feed.js";
import { icon } from "./parts.js";
import { DOMAIN, findEntity, ROOM_FILTER, roomName } from "./rooms.js";

/** @import {Child} from "./dom.js" */

export class RoomCard extends Card {
  /** @type {(keyof CardConfig)[]} What its editor can switch on. */
  static switches = [];
  static forAdmins = false;

  /** @type {News} */
  news = {};
  /** @type {Map<string, string | undefined>} */
  #entityIds = new Map();
  /** @type {(() => void) | undefined} */
  #unfollow;

  /** @param {Hass} hass */
  static getStubConfig(hass) {
    return { device_id: (findEntity(hass, this.needs) ?? findEntity(hass, "pmv"))?.device_id };
  }

  /** @override */
  static fields() {
    return [
      { name: "device_id", required: true, selector: { device: { filter: ROOM_FILTER } } },
      { name: "name", selector: { text: {} } },
      ...this.switches.map((name) => ({ name, selector: { boolean: {} } })),
    ];
  }

  /**
   * @override
   * @param {CardConfig} config
   */
  setConfig(config) {
    if (config.device_id !== this.config.device_id) this.forgetRoom();
    super.setConfig(config);
  }

  get name() {
    return String(this.config.name || roomName(this.hass, this.config.device_id ?? ""));
  }

  /** Whether the card is on a page that can be seen, and has a room to show. */
  get following() {
    return Boolean(this.#unfollow);
  }

  /** @returns {string[]} The parts of the room to follow. */
  topics() {
    return ["comfort"];
  }

  /** @returns {Child[]} The card's contents, once there is news of the room. */
  contents() {
    return [];
  }

  /**
   * Called with what has changed, and with nothing when following starts or stops.
   * @param {News} _changed
   */
  onNews(_changed) {}

  /** Drop what belongs to the room that was shown until now. */
  forgetRoom() {
    this.news = {};
    this.#entityIds.clear();
  }

  /**
   * @override
   * @param {Hass | undefined} before
   */
  onHass(before) {
    this.#entityIds.clear();
    if (!before || this.hass.user?.is_admin !== before.user?.is_admin) this.refollow();
  }

  /** @override */
  refollow() {
    this.#unfollow?.();
    this.#unfollow = undefined;
    const room = this.config.device_id;
    if (room && this.visible && !this.#barred) {
      const take = (/** @type {News} */ changed) => this.take(changed);
      this.#unfollow = follow(this.hass.connection, String(room), this.topics(), take);
    }
    this.take({});
  }

  /** @param {News} changed */
  take(changed) {
    this.news = { ...this.news, ...changed };
    this.onNews(changed);
    this.redraw();
  }

  /** @override */
  draw() {
    const reason = this.config.device_id ? absenceOf(this.news) : "unchosen";
    const barred = this.#barred || (reason === "refused" && this.#forAdmins);
    if (barred) return [absent(this.words, this.name, "for_admins")];
    return reason ? [absent(this.words, this.name, reason)] : this.contents();
  }

  /** @param {string} key The translation key of one of the room's entities. */
  entityId(key) {
    if (!this.#entityIds.has(key)) {
      this.#entityIds.set(key, findEntity(this.hass, key, this.config.device_id)?.entity_id);
    }
    return this.#entityIds.get(key);
  }

  /**
   * The icon that Home Assistant gives a state of one of the room's sensors.
   * @param {string} key
   * @param {string | null} state
   */
  stateIcon(key, state) {
    const entity = this.hass.states[this.entityId(key) ?? ""];
    if (!entity) return icon("mdi:home-thermometer");
    return h("ha-state-icon", { ".stateObj": entity, ".stateValue": state ?? "unknown" });
  }

  /**
   * Run one of the room's actions, and tell whether it worked. Home Assistant says why if not.
   * @param {string} action
   * @param {object} [data]
   */
  act(action, data) {
    const forRoom = { device_id: this.config.device_id, ...data };
    return succeeds(this.hass.callService(DOMAIN, action, forRoom));
  }

  /** @param {string} key The translation key of one of the room's switches. */
  turnOn(key) {
    return succeeds(this.hass.callService("switch", "turn_on", { entity_id: this.entityId(key) }));
  }

  /**
   * @template Result
   * @param {string} name One of the commands in cards/commands.py.
   * @param {object} [data]
   * @returns {Promise<Result>}
   */
  command(name, data) {
    const type = `${DOMAIN}/${name}`;
    return this.hass.callWS({ type, device_id: this.config.device_id, ...data });
  }

  get #forAdmins() {
    return /** @type {typeof RoomCard} */ (this.constructor).forAdmins;
  }

  get #barred() {
    return this.#forAdmins && !this.hass.user?.is_admin;
  }
}

/** @param {Promise<unknown>} call */
function succeeds(call) {
  return call.then(
    () => true,
    () => false,
  );
}
