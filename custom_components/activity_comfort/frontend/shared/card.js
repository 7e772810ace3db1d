/** What all cards have in common: being drawn, and listening only while they can be seen. */

import { h, patch } from "./dom.js";
import { DOMAIN } from "./rooms.js";
import { STYLES } from "./styles.js";
import { isKey, say, Words } from "./words.js";

/** @import {Child} from "./dom.js" */

/** @type {(keyof Hass)[]} A new state of some entity changes none of these. */
const SHOWN = ["locale", "localize", "config", "entities", "devices", "user"];

/** A row of a section's grid, with its gap, and one of the masonry view. In pixels. */
const GRID_ROW = 64;
const MASONRY_ROW = 50;

export class Card extends HTMLElement {
  /** The translation key of an entity that the rooms which suit this card have. */
  static needs = "pmv";
  static styles = "";

  /** @type {CardConfig} */
  config = {};
  #root = this.attachShadow({ mode: "open" });
  /** @type {{hass: Hass, words: Words} | undefined} */
  #context;
  #queued = false;
  #onVisibility = () => this.refollow();

  /** @returns {object[]} The fields of its editor. */
  static fields() {
    return [];
  }

  /**
   * @param {string} room A device id.
   * @returns {CardConfig}
   */
  static configFor(room) {
    return { device_id: room };
  }

  static getConfigForm() {
    return {
      schema: this.fields(),
      /** @param {{name: string}} field */
      computeLabel({ name }) {
        const key = `option_${name}`;
        return isKey(key) ? say(key) : undefined;
      },
    };
  }

  /** @param {CardConfig} config */
  setConfig(config) {
    for (const name of /** @type {const} */ (["device_id", "name"])) {
      if (typeof (config[name] ?? "") === "object") throw new Error(say("not_text", { name }));
    }
    this.config = config;
    this.refollow();
  }

  /** @param {Hass} hass */
  set hass(hass) {
    const before = this.#context;
    const same = before && SHOWN.every((key) => hass[key] === before.hass[key]);
    this.#context = { hass, words: same ? before.words : new Words(hass) };
    if (same) return;
    this.onHass(before?.hass);
    this.redraw();
  }

  // Nothing reads these two before Home Assistant has set the first.
  get hass() {
    return /** @type {Hass} */ (this.#context?.hass);
  }

  get words() {
    return /** @type {Words} */ (this.#context?.words);
  }

  /** Whether the card is on a page that can be seen. */
  get visible() {
    return Boolean(this.#context) && this.isConnected && !document.hidden;
  }

  connectedCallback() {
    document.addEventListener("visibilitychange", this.#onVisibility);
    this.refollow();
  }

  disconnectedCallback() {
    document.removeEventListener("visibilitychange", this.#onVisibility);
    this.refollow();
  }

  /** The pixels that its usual contents need. Whatever goes beyond a fixed height scrolls. */
  height() {
    return 0;
  }

  getCardSize() {
    return Math.ceil(this.height() / MASONRY_ROW);
  }

  getGridOptions() {
    const fewest = Math.ceil((this.height() + 8) / GRID_ROW);
    return { columns: 12, min_columns: 9, rows: "auto", min_rows: fewest };
  }

  /**
   * Called when something that cards show of Home Assistant has changed.
   * @param {Hass | undefined} _before
   */
  onHass(_before) {}

  /** Start, renew or end the subscriptions, to suit the configuration and `visible`. */
  refollow() {}

  /** @returns {Child[]} */
  draw() {
    return [];
  }

  /** Draw once, however many things change at the same moment. */
  redraw() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      if (!this.#context) return;
      const { styles } = /** @type {typeof Card} */ (this.constructor);
      const card = h("ha-card", {}, h("div.card", {}, this.draw()));
      patch(this.#root, [h("style", {}, STYLES + styles), card]);
    });
  }

  /**
   * Move the focus to what the next drawing shows.
   * @param {string} selector
   */
  focusOn(selector) {
    this.redraw();
    queueMicrotask(() => {
      /** @type {HTMLElement | null} */ (this.#root.querySelector(selector))?.focus();
    });
  }

  /** @param {string | null | undefined} entityId */
  showEntity(entityId) {
    if (entityId) this.#fire("hass-more-info", { entityId });
  }

  /** @param {string} message */
  toast(message) {
    // Under one id, each takes the place of the last, and they do not pile up over the card.
    this.#fire("hass-notification", { id: DOMAIN, message });
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
