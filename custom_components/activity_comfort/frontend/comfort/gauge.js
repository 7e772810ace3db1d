/** PMV on a dial from cold to hot. */

import { h } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { icon, toneOf } from "../shared/parts.js";

/** @import {RoomCard} from "../shared/room-card.js" */

const END = 3;
const DEGREES_A_VOTE = 40;
const RADIUS = 80;
/** In votes, on each side of the band's edges. */
const GAP = 0.035;

/**
 * @param {number} vote
 * @param {number} [radius]
 */
function place(vote, radius = RADIUS) {
  const angle = (vote * DEGREES_A_VOTE * Math.PI) / 180;
  return { x: +(radius * Math.sin(angle)).toFixed(2), y: +(-radius * Math.cos(angle)).toFixed(2) };
}

/**
 * @param {number} from
 * @param {number} to
 */
function arc(from, to) {
  const [start, end] = [place(from), place(to)];
  return `M${start.x} ${start.y}A${RADIUS} ${RADIUS} 0 0 ${+(to > from)} ${end.x} ${end.y}`;
}

/**
 * @param {RoomCard} card
 * @param {Comfort} comfort
 */
export function gauge(card, comfort) {
  const { words } = card;
  const { band, pmv } = comfort;
  const vacant = comfort.activity === "vacant";
  const shown = pmv ?? (vacant ? comfort.pmv_if_occupied : null);
  const tone = toneOf(comfort);
  const { above, middle, below } = reading(card, comfort, shown);

  const sides = [-1, 1].map((side) => {
    const own = side < 0 ? "cold" : "warm";
    const tip = place(side * END);
    const edge = side * (band + GAP);
    const reach = tone === own ? side * clamp(Math.abs(pmv ?? 0), band + GAP, END) : null;
    return h(
      "g",
      { class: own },
      h(
        "g.faint",
        {},
        h("path.track", { d: arc(edge, side * END) }),
        h("circle", { cx: tip.x, cy: tip.y, r: 9 }),
      ),
      reach !== null && h("path.track", { d: arc(edge, reach) }),
      h("text", place(side * Math.max(band, 0.4), RADIUS + 15), words.signed(side * band, 1)),
      h(
        "text",
        { x: tip.x, y: tip.y + 26 },
        words.state("thermal_sensation", side < 0 ? "cold" : "hot"),
      ),
    );
  });
  const turn = `transform:rotate(${clamp(shown ?? 0, -END, END) * DEGREES_A_VOTE}deg)`;
  const dial = h(
    "svg",
    { viewBox: "-96 -108 192 180", "aria-hidden": true },
    sides,
    h("path.track.good", { class: tone !== "good" && "faint", d: arc(GAP - band, band - GAP) }),
    shown !== null && h("g.needle", { style: turn }, h("circle", { cy: -RADIUS, r: 9.5 })),
  );
  return h(
    "button.gauge",
    {
      class: tone,
      onclick: () => card.showEntity(card.entityId(vacant ? "pmv_if_occupied" : "pmv")),
    },
    dial,
    h(
      "div.reading",
      {},
      h("div.title", {}, above),
      h("div.value", {}, middle),
      h("div.text", {}, below),
    ),
  );
}

/**
 * @param {RoomCard} card
 * @param {Comfort} comfort
 * @param {number | null} shown
 */
function reading({ words }, { thermal_sensation: sensation }, shown) {
  const above = sensation && words.state("thermal_sensation", sensation);
  if (shown !== null) {
    const middle = words.signed(shown, 2);
    return { above: above ?? words.say("if_occupied"), middle, below: words.say("pmv") };
  }
  if (sensation === "sleeping") {
    return { above, middle: icon("mdi:sleep"), below: words.say("no_pmv_asleep") };
  }
  return { above, middle: icon("mdi:thermometer-off"), below: words.say("no_temperature") };
}
