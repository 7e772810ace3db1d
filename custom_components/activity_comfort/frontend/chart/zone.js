/** The comfort zone over temperature and humidity, with the room's point. */

import { h } from "../shared/dom.js";
import { through } from "../shared/numbers.js";
import { dotted, toneOf } from "../shared/parts.js";
import { drawing, multiples, scale, xLabel, yLabel } from "./plot.js";

/** The least that is shown on each side of the zone and the point, in kelvin. */
const MARGIN = 2.5;

/**
 * @param {import("../shared/words.js").Words} words
 * @param {ComfortZone} zone
 * @param {Comfort} comfort
 */
export function zoneChart(words, zone, comfort) {
  const { temperature, humidity, unit } = comfort;
  const margin = unit === "°F" ? 1.8 * MARGIN : MARGIN;
  const all = [...zone.cold, ...zone.warm, temperature ?? zone.neutral[0]];
  const low = Math.floor(Math.min(...all) - margin);
  const high = Math.ceil(Math.max(...all) + margin);
  const x = scale(low, high);
  const y = scale(100, 0);
  const ticks = multiples(
    low + 0.5,
    high - 0.5,
    [2, 4, 5].find((step) => high - low < 8 * step) ?? 10,
  );

  /** @type {(temperatures: number[]) => Point[]} From dry to humid. */
  const line = (temperatures) =>
    temperatures.map((value, index) => [x(value), y(zone.humidities[index])]);
  const [cold, warm] = [line(zone.cold), line(zone.warm)];
  const grid = [
    ...ticks.map((tick) => `M${x(tick)} 0V100`),
    ...[25, 50, 75].map((at) => `M0 ${at}H100`),
  ];
  // The names take the top quarter, or the bottom one if the room's point is up there.
  const humid = (humidity ?? 0) > 70;
  const top = humid ? 87.5 : 12.5;
  /** @param {Point[]} edge */
  const lean = (edge) => (humid ? edge[0][0] + edge[1][0] : edge[3][0] + edge[4][0]) / 2;
  const neutral = humid ? line(zone.neutral).slice(1) : line(zone.neutral).slice(0, -1);
  /** @type {(at: number, text: string) => import("../shared/dom.js").Child} */
  const name = (at, text) => h("span.region", { style: `left:${at}%;top:${top}%` }, text);

  const middle = zone.humidities.indexOf(50);
  const range = words.temperature([zone.cold[middle], zone.warm[middle]], unit);
  return h(
    "div.zone",
    {},
    h(
      "div.plot",
      { role: "group", "aria-label": words.say("zone_described", { range }) },
      drawing(
        h("path.area.cold", { d: through([...cold, [0, 0], [0, 100]]) }),
        h("path.area.warm", { d: through([...warm, [100, 0], [100, 100]]) }),
        h("path.area.good", { d: through([...cold, ...[...warm].reverse()]) }),
        h("path.grid", { d: grid.join("") }),
        h("path.edge.good", { d: through(cold) + through(warm) }),
        h("path.neutral.good", { d: through(neutral) }),
      ),
      h(
        "div",
        { "aria-hidden": true },
        ticks.map((tick) => xLabel(x(tick), `${words.number(tick)}°`)),
        [0, 50, 100].map((tick) => yLabel(y(tick), words.percent(tick))),
        name(lean(cold) / 2, words.say("cold_side")),
        name((lean(cold) + lean(warm)) / 2, words.say("comfortable")),
        name((lean(warm) + 100) / 2, words.say("warm_side")),
      ),
      temperature === null || humidity === null
        ? h("span.tag.missing", {}, words.say("no_temperature"))
        : point(words, comfort, x(temperature), humidity),
    ),
  );
}

/**
 * @param {import("../shared/words.js").Words} words
 * @param {Comfort} comfort
 * @param {number} x
 * @param {number} humidity
 */
function point(words, comfort, x, humidity) {
  const percent = words.percent(humidity);
  const label = dotted(
    words.temperature(comfort.temperature, comfort.unit),
    comfort.humidity_assumed ? words.say("humidity_assumed", { humidity: percent }) : percent,
  );
  return h(
    "div.point",
    {
      class: `${toneOf(comfort)} ${humidity < 25 ? "above" : ""}`,
      style: `left:${x}%;top:${100 - humidity}%;--at:${x}%`,
    },
    h("span.tag", {}, label),
  );
}
