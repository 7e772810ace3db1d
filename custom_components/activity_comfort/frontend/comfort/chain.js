/** From activity to recommended temperature, in one line. */

import { h } from "../shared/dom.js";
import { icon } from "../shared/parts.js";

/**
 * @param {import("../shared/room-card.js").RoomCard} card
 * @param {Comfort} comfort
 */
export function chain(card, comfort) {
  const { words } = card;
  const assumed = comfort.assumed_activity;
  const steps = [
    [
      "activity",
      words.activity(assumed ?? comfort.activity),
      words.say(assumed ? "assumed" : "activity"),
    ],
    ["metabolic_rate", words.number(comfort.met, 1), "met"],
    ["clothing", words.number(comfort.clothing, 2), "clo"],
    ["pmv", words.signed(comfort.pmv, 2), words.say("pmv")],
    [
      "recommended_temperature",
      words.temperature(comfort.recommended, comfort.unit),
      words.say("recommended"),
    ],
  ];
  return h(
    "div.chain",
    { role: "group", "aria-label": words.say("chain") },
    steps.flatMap(([key, value, label], index) => [
      index > 0 && icon("mdi:chevron-right"),
      h(
        "button.step",
        { class: key, onclick: () => card.showEntity(card.entityId(key)) },
        h("span.title", {}, value),
        h("span.text", {}, label),
      ),
    ]),
  );
}
