/** What control is doing, why, and until when, in plain words. */

import { h } from "../shared/dom.js";
import { button, icon, row } from "../shared/parts.js";
import { optionsLink } from "./feedback.js";

/**
 * @import {RoomCard} from "../shared/room-card.js"
 * @import {Words} from "../shared/words.js"
 */

const FAULTS = [
  "refused",
  "unavailable_thermostat",
  "out_of_range",
  "no_temperature",
  "unsupported",
];
const WORKING = ["comfort", "at_limit", "settling", "preheating"];
/** Their setpoint differs from the target by what the thermostat's own sensor is out. */
const BIASED = ["comfort", "at_limit"];
/** Degrees between the target and the recommendation that call for a word. */
const NOTICEABLE = 0.5;

/**
 * @param {RoomCard} card
 * @param {Control} control
 * @param {Comfort} comfort
 */
export function controlRow(card, control, comfort) {
  const { words } = card;
  const { status, explanation, thermostat } = control;
  const off = Boolean(explanation?.hypothetical);
  const title = h(
    "button.title",
    { onclick: () => card.showEntity(thermostat?.entity_id ?? card.entityId("control_status")) },
    off ? words.say("control_off") : headline(words, control),
  );
  const text = h(
    "span",
    {},
    sentences(words, control, comfort).filter(Boolean).join(" "),
    status === "at_limit" && [" ", optionsLink(card, control, "change_limits")],
  );
  const symbol = off ? icon("mdi:thermostat") : card.stateIcon("control_status", status);
  const troubled = (!off && FAULTS.includes(status)) || control.held;
  const tone = troubled ? "warning" : !off && WORKING.includes(status) ? "active" : "idle";
  return h("div.panel.control", {}, row(symbol, title, text, tone, remedy(card, control)));
}

/**
 * @param {Words} words
 * @param {Control} control
 */
function headline(words, { status, side, explanation }) {
  return status === "preheating" && explanation?.until
    ? words.say(`ready_${side}`, { time: words.time(explanation.until) })
    : words.state("control_status", status);
}

/**
 * @param {Words} words
 * @param {Control} control
 * @param {Comfort} comfort
 */
function sentences(words, { status, explanation, thermostat, others = [] }, { recommended, unit }) {
  if (!explanation || !thermostat) return [words.say("no_thermostat_why")];
  const { setpoint, bias } = thermostat;
  const [target, shown] = [explanation.target, setpoint].map((v) => words.temperature(v, unit));
  const values = {
    aim: words.common(explanation.aim, { temperature: target }),
    thermostat: explanation.thermostat,
    time: explanation.until ? words.time(explanation.until) : "",
  };
  const plan = explanation.sentences.map((key) => words.common(key, values)).join(" ");
  const differs = setpoint.length > 0 && (shown !== target || explanation.hypothetical);
  const amount = words.temperature(Math.abs(bias), unit);
  const planned =
    explanation.sentences[0] === "status_comfort" &&
    Math.abs((recommended ?? NaN) - explanation.target[0]) >= NOTICEABLE;
  return [
    explanation.hypothetical ? words.say("if_on", { plan }) : plan,
    planned && words.say("not_recommended"),
    differs && words.say("is_set_to", { thermostat: explanation.thermostat, setpoint: shown }),
    bias && BIASED.includes(status) && words.say(bias > 0 ? "reads_high" : "reads_low", { amount }),
    ...others.map((other) => `${other.name}: ${words.state("control_status", other.status)}.`),
  ];
}

/**
 * @param {RoomCard} card
 * @param {Control} control
 */
function remedy(card, control) {
  const look = { class: "active" };
  if (control.held)
    return button(null, card.words.say("end_hold"), () => card.act("end_hold"), look);
  if (control.active || !card.entityId("comfort_control")) return null;
  return button(null, card.words.say("turn_on"), () => card.turnOn("comfort_control"), look);
}
