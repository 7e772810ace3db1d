/** What the cards have in common: a room to follow, and the looks of a room that is not there. */

import { h, patch } from "./dom.js";
import { follow } from "./feed.js";
import { header, icon } from "./parts.js";
import { DOMAIN, findEntity } from "./rooms.js";
import { STYLES } from "./styles.js";
import { isKey, say, Words } from "./words.js";

/** @import {Child} from "./dom.js" */

const ABSENCES = {
  unchosen: "mdi:home-search-outline",
  loading: "mdi:timer-sand",
  disabled: "mdi:home-off-outline",
  failed: "mdi:home-alert-outline",
  deleted: "mdi:home-remove-outline",
  refused: "mdi:lock-outline",
  for_admins: "mdi:shield-lock-outline",
};

/** @type {(keyof Hass)[]} A new state of some entity changes none of these. */
const SHOWN = ["locale", "localize", "config", "entities", "devices", "user"];

export class RoomCard extends HTMLElement {
  /** The translation key of an entity that the rooms which suit this card have. */
  static needs = "pmv";
  /** @type {(keyof CardConfig)[]} What its editor can switch on. */
  static switches = [];
  static styles = "";
  static forAdmins = false;

  /** @type {CardConfig} */
  config = {};
  /** @type {News} */
  news = {};
  #root = this.attachShadow({ mode: "open" });
  /** @type {{hass: Hass, words: Words} | undefined} */
  #context;
  /** @type {Map<string, string | undefined>} */
  #entityIds = new Map();
  /** @type {(() => void) | undefined} */
  #unfollow;
  #queued = false;
  #onVisibility = () => this.#refollow();

  /** @param {Hass} hass */
  static getStubConfig(hass) {
    return { device_id: (findEntity(hass, this.needs) ?? findEntity(hass, "pmv"))?.device_id };
  }

  static getConfigForm() {
    const room = { device: { filter: { integration: DOMAIN, model: "Room" } } };
    return {
      schema: [
        { name: "device_id", required: true, selector: room },
        { name: "name", selector: { text: {} } },
        ...this.switches.map((name) => ({ name, selector: { boolean: {} } })),
      ],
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
    if (config.device_id !== this.config.device_id) this.forgetRoom();
    this.config = config;
    this.#refollow();
  }

  /** @param {Hass} hass */
  set hass(hass) {
    const before = this.#context;
    const same = before && SHOWN.every((key) => hass[key] === before.hass[key]);
    this.#context = { hass, words: same ? before.words : new Words(hass) };
    if (same) return;
    this.#entityIds.clear();
    if (hass.user?.is_admin !== before?.hass.user?.is_admin || !before) this.#refollow();
    this.redraw();
  }

  // Nothing reads these two before Home Assistant has set the first.
  get hass() {
    return /** @type {Hass} */ (this.#context?.hass);
  }

  get words() {
    return /** @type {Words} */ (this.#context?.words);
  }

  get name() {
    const device = this.hass.devices[this.config.device_id ?? ""];
    return String(this.config.name || device?.name_by_user || device?.name || "");
  }

  /** Whether the card is on a page that can be seen, and has a room to show. */
  get following() {
    return Boolean(this.#unfollow);
  }

  connectedCallback() {
    document.addEventListener("visibilitychange", this.#onVisibility);
    this.#refollow();
  }

  disconnectedCallback() {
    document.removeEventListener("visibilitychange", this.#onVisibility);
    this.#refollow();
  }

  getCardSize() {
    return 9;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9 };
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

  /** Draw once, however many things change at the same moment. */
  redraw() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      if (!this.#context) return;
      const card = h("ha-card", {}, h("div.card", {}, this.#absence() ?? this.contents()));
      patch(this.#root, [h("style", {}, STYLES + this.#kind.styles), card]);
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

  /** @param {string | null | undefined} entityId */
  showEntity(entityId) {
    if (entityId) this.#fire("hass-more-info", { entityId });
  }

  /** @param {string} message */
  toast(message) {
    this.#fire("hass-notification", { message });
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

  get #kind() {
    return /** @type {typeof RoomCard} */ (this.constructor);
  }

  get #barred() {
    return this.#kind.forAdmins && !this.hass.user?.is_admin;
  }

  #refollow() {
    this.#unfollow?.();
    this.#unfollow = undefined;
    const room = this.config.device_id;
    if (room && this.#context && this.isConnected && !document.hidden && !this.#barred) {
      this.#unfollow = follow(this.hass.connection, String(room), this.topics(), (changed) => {
        this.news = { ...this.news, ...changed };
        this.onNews(changed);
        this.redraw();
      });
    }
    this.onNews({});
    this.redraw();
  }

  /** @returns {Child[] | undefined} */
  #absence() {
    const { presence = "loading", ...known } = this.news;
    const reason = this.#barred ? "for_admins" : this.config.device_id ? presence : "unchosen";
    // A reload takes a moment, in which the last news is better than a card that collapses.
    if (reason === "ready" || (reason === "loading" && Object.keys(known).length)) return undefined;
    const title = this.words.say(`room_${reason}`);
    const text = this.words.say(`room_${reason}_why`);
    return [header(icon(ABSENCES[reason]), this.name ? `${this.name}: ${title}` : title, text)];
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

/** @param {Promise<unknown>} call */
function succeeds(call) {
  return call.then(
    () => true,
    () => false,
  );
}
