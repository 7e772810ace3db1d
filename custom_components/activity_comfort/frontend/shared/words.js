/** Texts, numbers and times in the user's language and formats. */

import { de } from "../strings/de.js";
import { en } from "../strings/en.js";
import { DOMAIN } from "./rooms.js";

/** @typedef {keyof typeof en} Key */

/** @type {Record<string, Partial<typeof en> | undefined>} */
const TABLES = { de, en };

/**
 * A language that writes numbers as each of the profile's choices does.
 * @type {Record<string, string | undefined>}
 */
const NUMBER_LANGUAGES = {
  comma_decimal: "en-US",
  decimal_comma: "de",
  space_comma: "fr",
  quote_decimal: "de-CH",
  none: "en-US",
};

export const NO_VALUE = "–";

/**
 * @param {Key} key
 * @param {Record<string, string | number>} [values] For the text's {placeholders}.
 * @param {string} [language] Editors are given none, and take the page's.
 */
export function say(key, values = {}, language = document.documentElement.lang) {
  const text = TABLES[language]?.[key] ?? TABLES[language.split("-")[0]]?.[key] ?? en[key];
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {string} key
 * @returns {key is Key}
 */
export function isKey(key) {
  return key in en;
}

export class Words {
  #hass;
  /** @type {Map<string, Intl.NumberFormat>} Making one takes longer than drawing a card. */
  #numbers = new Map();
  #clock;

  /** @param {Hass} hass */
  constructor(hass) {
    this.#hass = hass;
    const { language, time_format: format, time_zone: zone } = hass.locale;
    const shown = format === "system" ? undefined : language;
    const usual = new Intl.DateTimeFormat(shown, { hour: "numeric" }).resolvedOptions().hour12;
    const twelve = format === "12" || (format !== "24" && usual);
    this.#clock = new Intl.DateTimeFormat(language, {
      hour: twelve ? "numeric" : "2-digit",
      minute: "2-digit",
      hourCycle: twelve ? "h12" : "h23",
      timeZone: zone === "server" ? hass.config.time_zone : undefined,
    });
  }

  /**
   * @param {Key} key
   * @param {Record<string, string | number>} [values]
   */
  say(key, values) {
    return say(key, values, this.#hass.locale.language);
  }

  /**
   * Home Assistant's name for a state of one of a room's sensors.
   * @param {string} sensor Its translation key.
   * @param {string} state
   */
  state(sensor, state) {
    const key = `component.${DOMAIN}.entity.sensor.${sensor}.state.${state}`;
    return this.#hass.localize(key) || state.replaceAll("_", " ");
  }

  /**
   * Home Assistant's name for a kind of camera.
   * @param {string} kind
   */
  cameraKind(kind) {
    const key = `component.${DOMAIN}.entity.sensor.camera_status.state_attributes.kind.state`;
    return this.#hass.localize(`${key}.${kind}`) || kind;
  }

  /**
   * One of the sentences that the control status sensor has too. Empty until they are loaded.
   * @param {string} key
   * @param {Record<string, string>} values
   */
  common(key, values) {
    return this.#hass.localize(`component.${DOMAIN}.common.${key}`, values);
  }

  /** @param {string | null} activity */
  activity(activity) {
    return activity ? this.state("activity", activity) : this.say("unknown");
  }

  /**
   * @param {number | null} value
   * @param {number} [digits]
   * @param {Intl.NumberFormatOptions} [more]
   */
  number(value, digits = 0, more = {}) {
    if (value === null) return NO_VALUE;
    const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, ...more };
    const key = JSON.stringify(options);
    let format = this.#numbers.get(key);
    if (!format) {
      const { language, number_format: choice } = this.#hass.locale;
      const like = choice === "system" ? undefined : (NUMBER_LANGUAGES[choice] ?? language);
      this.#numbers.set(key, (format = new Intl.NumberFormat(like, options)));
    }
    return format.format(value).replace("-", "−");
  }

  /**
   * @param {number | null} value
   * @param {number} digits
   */
  signed(value, digits) {
    return this.number(value, digits, { signDisplay: "exceptZero" });
  }

  /** @param {number} value From 0 to 100. */
  percent(value) {
    return this.number(value / 100, 0, { style: "percent" });
  }

  /**
   * @param {number | number[] | null} value One temperature, or the ends of a range.
   * @param {string} unit
   */
  temperature(value, unit) {
    const numbers = [value ?? []].flat().map((each) => this.number(each, 1));
    return numbers.length ? `${numbers.join("–")}\u00a0${unit}` : NO_VALUE;
  }

  /** @param {string | number} moment An ISO time, or seconds since 1970. */
  time(moment) {
    return this.#clock.format(new Date(typeof moment === "number" ? 1000 * moment : moment));
  }

  /**
   * The seconds by which the times shown are ahead of UTC, give or take whole days.
   * @param {number} moment Seconds since 1970.
   */
  zoneOffset(moment) {
    const { timeZone } = this.#clock.resolvedOptions();
    const clock = new Date(1000 * moment).toLocaleTimeString("en-GB", { timeZone });
    const [hours, minutes] = clock.split(":").map(Number);
    return 60 * (60 * hours + minutes - (Math.floor(moment / 60) % (24 * 60)));
  }

  /** @param {number} seconds */
  duration(seconds) {
    if (seconds < 60) return this.say("seconds", { count: this.number(seconds) });
    if (seconds < 3600) return this.say("minutes", { count: this.number(seconds / 60) });
    return this.say("hours", { count: this.number(seconds / 3600, 1) });
  }
}
