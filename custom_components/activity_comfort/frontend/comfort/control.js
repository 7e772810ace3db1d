/** What control is doing, and why, in plain words. */

import { h } from "../shared/dom.js";
import { button, icon, row } from "../shared/parts.js";
import { isKey } from "../shared/words.js";

/** @import {RoomCard} from "../shared/room-card.js" */

const FAULTS = [
  "refused",
  "unavailable_thermostat",
  "out_of_range",
  "no_temperature",
  "unsupported",
];
const WORKING = ["comfort", "at_limit", "settling"];
/** Their setpoint differs from the recommendation by what the thermostat's own sensor is out. */
const BIASED = ["comfort", "at_limit"];
/** These say nothing of any one thermostat. */
const OF_THE_ROOM = ["no_temperature", "window_open", "starting"];

/**
 * @param {RoomCard} card
 * @param {Control} control
 * @param {string} unit
 */
export function controlRow(card, control, unit) {
  const { words } = card;
  const { status, held_until: held } = control;
  const named = words.state("control_status", status);
  const off = !control.active && status !== "no_thermostat";
  const fault = FAULTS.includes(status);
  const values = {
    setpoint: words.temperature(control.setpoint, unit),
    time: control.until ? words.time(control.until) : "",
  };
  /** A status that is newer than the cards, or lacks its time, goes by its name alone. */
  const explain = (/** @type {string} */ key) => {
    const timed = `${key}_until`;
    const unseen = `${key}_no_camera`;
    if (control.until && isKey(timed)) return words.say(timed, values);
    if (!control.has_camera && isKey(unseen)) return words.say(unseen, values);
    return isKey(key) ? words.say(key, values) : "";
  };

  let text = off && !fault ? explain(`off_${status}`) || named : explain(`why_${status}`);
  if (control.bias && BIASED.includes(status)) {
    const amount = words.temperature(Math.abs(control.bias), unit);
    text += ` ${words.say(control.bias > 0 ? "reads_high" : "reads_low", { amount })}`;
  }
  if (control.thermostat_name && !OF_THE_ROOM.includes(status))
    text = `${control.thermostat_name}: ${text}`;
  if (control.unsupported.length)
    text += ` ${words.say("also_unsupported", { names: control.unsupported.join(", ") })}`;
  if (held && status !== "manual_hold")
    text += ` ${words.say("also_held", { time: words.time(held) })}`;
  const title = h(
    "button.title",
    { onclick: () => card.showEntity(control.thermostat ?? card.entityId("control_status")) },
    off && !fault ? words.say("control_off") : named,
  );
  const symbol = off && !fault ? icon("mdi:thermostat") : card.stateIcon("control_status", status);
  const tone = fault || held ? "warning" : !off && WORKING.includes(status) ? "active" : "idle";
  return h("div.panel.control", {}, row(symbol, title, text, tone, remedy(card, control)));
}

/**
 * @param {RoomCard} card
 * @param {Control} control
 */
function remedy(card, control) {
  const look = { class: "active" };
  if (control.held_until)
    return button(null, card.words.say("end_hold"), () => card.act("end_hold"), look);
  if (control.active || !card.entityId("comfort_control")) return null;
  return button(null, card.words.say("turn_on"), () => card.turnOn("comfort_control"), look);
}
