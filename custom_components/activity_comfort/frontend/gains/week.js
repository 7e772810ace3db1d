/** One room's week in three figures. */

import { h } from "../shared/dom.js";
import { NO_VALUE } from "../shared/words.js";

/** @import {Words} from "../shared/words.js" */

const WHOLE_WEEK = 6.9;

/**
 * @param {Words} words
 * @param {string} name
 * @param {Gains | null | undefined} gains
 */
export function week(words, name, gains) {
  const title = h("h3.title", {}, name);
  if (!gains) return h("div.week", {}, title, h("p.text", {}, words.say("gains_unknown")));
  const { days, measured, planned, energy, cost, hypothetical } = gains;
  const span = days < 1 ? "under_a_day" : days < WHOLE_WEEK ? "days_known" : "whole_week";
  const share = (/** @type {number | null} */ value) =>
    value === null ? NO_VALUE : words.percent(100 * value);
  const comfort =
    hypothetical && planned !== null
      ? figure(`≈ ${share(planned)}`, words.say("was_comfortable", { share: share(measured) }))
      : figure(share(measured), words.say(measured === null ? "not_known_yet" : "measured"));
  return h(
    "div.week",
    {},
    h(
      "div.naming",
      {},
      title,
      h("span.text", {}, words.say(span, { days: words.number(days, 1) })),
    ),
    hypothetical && h("p.text", {}, words.say("gains_if_on")),
    h(
      "dl",
      {},
      named(words.say("comfortable"), comfort),
      named(words.say("energy"), saving(words, energy, gains.has_thermostat, "no_thermostat")),
      named(words.say("cost"), saving(words, cost, gains.has_price, "no_price")),
    ),
  );
}

/**
 * @param {Words} words
 * @param {number | null} share Of what the usual temperature would have taken.
 * @param {boolean} possible Whether the room has what the estimate needs.
 * @param {"no_thermostat" | "no_price"} lack
 */
function saving(words, share, possible, lack) {
  if (share === null) return figure(NO_VALUE, words.say(possible ? "not_known_yet" : lack));
  const change = Math.round(100 * (share - 1));
  const shown = words.number(change / 100, 0, { style: "percent", signDisplay: "exceptZero" });
  return figure(`≈ ${shown}`, words.say("estimate"));
}

/**
 * @param {string} value
 * @param {string} remark
 */
function figure(value, remark) {
  return [h("dd.value", {}, value), h("dd.text", {}, remark)];
}

/**
 * @param {string} name
 * @param {import("../shared/dom.js").Child[]} parts
 */
function named(name, parts) {
  return h("div", {}, h("dt.text", {}, name), parts);
}
