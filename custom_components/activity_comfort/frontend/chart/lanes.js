/** A day's PMV, activity and setpoint, each drawn in a lane of its own. */

import { h } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { dotted } from "../shared/parts.js";
import { degrees, drawing, scale, stretches, trace, yLabel } from "./plot.js";

/**
 * @import {Lane} from "./scrubber.js"
 * @import {Words} from "../shared/words.js"
 */

/** The met at which a bar fills its lane. */
const HIGHEST_MET = 3.5;

/** Per cent of the lane that an empty room's bar takes, to tell it from a gap in the record. */
const LOWEST_BAR = 10;

/** Per cent of the day from which a bar has room for its name. */
const NAMED_WIDTH = 15;

/**
 * The theme's colours, cooler for less effort.
 * @type {Record<string, string | undefined>}
 */
const COLOURS = {
  sleeping: "deep-purple",
  reclining: "purple",
  seated_quiet: "blue-grey",
  reading: "indigo",
  writing: "cyan",
  typing: "blue",
  standing_relaxed: "teal",
  filing_seated: "brown",
  filing_standing: "lime",
  walking: "light-green",
  cooking: "amber",
  cleaning: "orange",
  exercising: "pink",
};

const THERMOSTAT_COLOURS = ["primary", "deep-orange", "purple", "green", "amber", "pink"];

/**
 * A thermostat's line. Dashes let it show where it lies on an earlier one's.
 * @param {number} index
 */
export function strokeOf(index) {
  const colour = THERMOSTAT_COLOURS[index % THERMOSTAT_COLOURS.length];
  return `stroke:var(--${colour}-color);stroke-dasharray:${index ? `${4 / index} 5` : "none"}`;
}

/** @param {string} activity */
export function tint(activity) {
  return `--tone:var(--${COLOURS[activity] ?? "grey"}-color)`;
}

/**
 * @param {Words} words
 * @param {Day} day
 * @returns {Lane}
 */
export function pmvLane(words, { pmv, band }) {
  const reach = clamp(
    Math.ceil(Math.max(...pmv.map((vote) => Math.abs(vote ?? 0)), band + 0.1)),
    1,
    3,
  );
  const linear = scale(reach, -reach);
  const y = (/** @type {number} */ vote) => clamp(linear(vote), 0, 100);
  const drawn = [
    drawing(
      h("path.area.good", { d: `M0 ${y(band)}H100V${y(-band)}H0` }),
      h("path.grid", { d: "M0 0H100M0 50H100M0 100H100" }),
      trace(pmv, y, [0.5]),
    ),
    ...[reach, 0, -reach].map((vote) => yLabel(y(vote), words.signed(vote, 0))),
  ];
  const read = (/** @type {number} */ slot) =>
    pmv[slot] === null ? words.say("none") : words.signed(pmv[slot], 2);
  return { kind: "pmv", name: words.say("pmv"), drawn, read };
}

/**
 * Bars as high as each activity's met.
 * @param {Words} words
 * @param {Day} day
 * @returns {Lane}
 */
export function activityLane(words, { activity: slots, activities, activity_assumed: assumed }) {
  const across = scale(0, slots.length);
  const bars = stretches(slots, (a, b) => a === b).map(({ start, values }) => {
    const [activity] = values;
    const met = activities.find((each) => each.activity === activity)?.met ?? 1;
    const height = clamp((100 * met) / HIGHEST_MET, LOWEST_BAR, 100);
    return { activity, x: across(start), width: across(values.length), height };
  });
  const shapes = bars.map(({ activity, x, width, height }) =>
    h("rect", { style: tint(activity), x, width, y: 100 - height, height }),
  );
  const names = bars
    .filter(({ width }) => width >= NAMED_WIDTH)
    .map(({ activity, x, width, height }) => {
      const inside = height > 60;
      const style = `left:${x}%;width:${width}%;bottom:${inside ? 10 : height}%`;
      return h("span.bar-name", { class: inside && "inside", style }, words.activity(activity));
    });
  return {
    kind: "activities",
    name: words.say(assumed ? "assumed_activity" : "activity"),
    drawn: [drawing(h("path.grid", { d: "M0 100H100" }), shapes), ...names],
    read: (slot) => words.activity(slots[slot]),
  };
}

/**
 * @param {Words} words
 * @param {Day} day
 * @param {string} unit
 * @returns {Lane}
 */
export function setpointLane(words, { setpoints, thermostats }, unit) {
  const { y, labels } = degrees(words, setpoints.flat(2));
  const lines = setpoints.flatMap((slots, index) =>
    [0, 1].map((end) => {
      const values = slots.map((setpoint) => setpoint[end]);
      return trace(values, y, [0, 1], strokeOf(index));
    }),
  );
  /** @type {(setpoint: number[], index: number) => string} */
  const read = (setpoint, index) => {
    const value = setpoint.length ? words.temperature(setpoint, unit) : words.say("none");
    return thermostats.length > 1 ? `${thermostats[index]} ${value}` : value;
  };
  return {
    kind: "setpoints",
    name: words.say("setpoint"),
    drawn: [drawing(h("path.grid", { d: "M0 0H100M0 100H100" }), lines), ...labels],
    read: (slot) => dotted(...setpoints.map((slots, index) => read(slots[slot], index))),
  };
}
