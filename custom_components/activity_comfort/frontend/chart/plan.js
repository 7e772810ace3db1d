/** The next 12 hours: when the room is expected to be used, and how it is to be made ready. */

import { h } from "../shared/dom.js";
import { dotted } from "../shared/parts.js";
import { degrees, drawing, heading, lineKey, scale, trace, yLabel } from "./plot.js";

/**
 * @import {Lane, Scrubber} from "./scrubber.js"
 * @import {Words} from "../shared/words.js"
 */

const SETPOINT = "stroke:var(--primary-color)";
const PREDICTED = "stroke:var(--warm);stroke-dasharray:1 4";

/**
 * @param {Words} words
 * @param {Scrubber} scrubber
 * @param {Plan} plan
 * @param {string} unit
 */
export function planChart(words, scrubber, plan, unit) {
  const { start, end, course, chances, next_use: next } = plan;
  const title = words.say("next_hours");
  const lanes = [
    ...(course ? [temperatureLane(words, course, unit)] : []),
    ...(chances ? [useLane(words, chances)] : []),
  ];
  const count = (course?.setpoints ?? chances ?? []).length;
  const notes = [
    course ? plan.unfollowed && words.say(`plan_${plan.unfollowed}`) : words.say("no_course"),
    !chances && words.say(plan.can_learn ? "routine_unknown" : "routine_unseen"),
  ];
  return h(
    "section.plan",
    {},
    heading(title, next !== null && words.say("next_use", { time: words.time(next) }), "active"),
    count > 0 && scrubber.draw(title, { start, end, count, lanes }),
    course &&
      h(
        "ul.legend.text",
        {},
        lineKey(SETPOINT, words.say("planned_setpoint")),
        lineKey(PREDICTED, words.say("predicted_temperature")),
      ),
    notes.some(Boolean) && h("p.note.text", {}, notes.filter(Boolean).join(" ")),
  );
}

/**
 * @param {Words} words
 * @param {Course} course
 * @param {string} unit
 * @returns {Lane}
 */
function temperatureLane(words, { setpoints, temperatures }, unit) {
  const { y, labels } = degrees(words, [...setpoints, ...temperatures]);
  const lines = [trace(setpoints, y, [0, 1], SETPOINT), trace(temperatures, y, [0], PREDICTED)];
  return {
    kind: "course",
    name: words.say("temperature"),
    drawn: [drawing(h("path.grid", { d: "M0 0H100M0 100H100" }), lines), ...labels],
    read: (slot) =>
      dotted(
        words.temperature(temperatures[slot], unit),
        `${words.say("setpoint")} ${words.temperature(setpoints[slot], unit)}`,
      ),
  };
}

/**
 * @param {Words} words
 * @param {number[]} chances
 * @returns {Lane}
 */
function useLane(words, chances) {
  const across = scale(0, chances.length);
  const bars = chances.map((chance, slot) => {
    const height = 100 * chance;
    return h("rect", { x: across(slot + 0.08), width: across(0.84), y: 100 - height, height });
  });
  return {
    kind: "use good",
    name: words.say("expected_use"),
    drawn: [
      drawing(h("path.grid", { d: "M0 0H100M0 100H100" }), bars),
      ...[100, 0].map((share) => yLabel(100 - share, words.percent(share))),
    ],
    read: (slot) => words.percent(100 * chances[slot]),
  };
}
