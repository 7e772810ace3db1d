/** A day's PMV, activity and setpoint, each drawn in a lane of its own. */

import { h } from "../shared/dom.js";
import { clamp, through } from "../shared/numbers.js";
import { drawing, scale, yLabel } from "./plot.js";

/** @import {Words} from "../shared/words.js" */

/** The met at which a bar fills its lane. */
const HIGHEST_MET = 3.5;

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

/** @param {string} activity */
export function tint(activity) {
  return `--tone:var(--${COLOURS[activity] ?? "grey"}-color)`;
}

/**
 * The stretches of slots that are alike and not empty.
 * @template Value
 * @param {(Value | null | undefined)[]} slots
 * @param {(a: Value, b: Value) => boolean} alike
 */
function stretches(slots, alike) {
  /** @type {{start: number, values: Value[]}[]} */
  const found = [];
  slots.forEach((value, index) => {
    if (value === null || value === undefined) return;
    const last = found.at(-1);
    const joins = last && last.start + last.values.length === index && alike(last.values[0], value);
    if (joins) last.values.push(value);
    else found.push({ start: index, values: [value] });
  });
  return found;
}

/**
 * A line with gaps where there is no value.
 * @param {(number | null | undefined)[]} slots
 * @param {(value: number) => number} y
 * @param {number[]} within Where in its slot each value is drawn, from 0 to 1.
 */
function trace(slots, y, within) {
  const x = scale(0, slots.length);
  const lines = stretches(slots, () => true).map(({ start, values }) => {
    /** @type {Point[]} */
    const points = values.flatMap((value, index) =>
      within.map((part) => /** @type {Point} */ ([x(start + index + part), y(value)])),
    );
    // A lone point is drawn only as a line of no length.
    return through([points[0], ...points]);
  });
  return h("path.trace", { d: lines.join("") });
}

/**
 * @param {Words} words
 * @param {Day} day
 */
export function pmvLane(words, { pmv, band }) {
  const reach = clamp(
    Math.ceil(Math.max(...pmv.map((vote) => Math.abs(vote ?? 0)), band + 0.1)),
    1,
    3,
  );
  const linear = scale(reach, -reach);
  const y = (/** @type {number} */ vote) => clamp(linear(vote), 0, 100);
  return [
    drawing(
      h("path.area.good", { d: `M0 ${y(band)}H100V${y(-band)}H0` }),
      h("path.grid", { d: "M0 0H100M0 50H100M0 100H100" }),
      trace(pmv, y, [0.5]),
    ),
    ...[reach, 0, -reach].map((vote) => yLabel(y(vote), words.signed(vote, 0))),
  ];
}

/**
 * Bars as high as each activity's met.
 * @param {Words} words
 * @param {Day} day
 */
export function activityLane(words, { activity: slots, activities }) {
  const across = scale(0, slots.length);
  const bars = stretches(slots, (a, b) => a === b).map(({ start, values }) => {
    const [activity] = values;
    const met = activities.find((each) => each.activity === activity)?.met ?? 1;
    const height = 100 * Math.min(met / HIGHEST_MET, 1);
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
  return [drawing(h("path.grid", { d: "M0 100H100" }), shapes), ...names];
}

/**
 * @param {Words} words
 * @param {Day} day
 */
export function setpointLane(words, { setpoints }) {
  const all = setpoints.flat(2);
  const low = Math.ceil(Math.min(...all)) - 1;
  const high = Math.floor(Math.max(...all)) + 1;
  const y = scale(high, low);
  const lines = setpoints.map((slots, index) =>
    h(
      "g.setpoint",
      { "stroke-dasharray": index ? `${2 * index} 4` : null },
      [0, 1].map((end) =>
        trace(
          slots.map((values) => values[end]),
          y,
          [0, 1],
        ),
      ),
    ),
  );
  return [
    drawing(h("path.grid", { d: "M0 0H100M0 100H100" }), lines),
    ...[high, low].map((value) => yLabel(y(value), `${words.number(value)}°`)),
  ];
}
