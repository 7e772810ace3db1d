/** How fast each of a room's fans runs, and why. */

import { h } from "../shared/dom.js";
import { button, dotted, icon, row } from "../shared/parts.js";

/**
 * @param {import("../shared/room-card.js").RoomCard} card
 * @param {Fan} fan
 */
export function fanRow(card, { entity_id: entityId, name, percentage, reason }) {
  const { words } = card;
  const speed = percentage ? words.percent(percentage) : percentage === 0 && words.say("fan_off");
  const title = h(
    "button.title",
    { onclick: () => card.showEntity(entityId) },
    dotted(name, speed),
  );
  const troubled = reason === "held" || reason === "unavailable";
  return h(
    "div.panel.fan",
    {},
    row(
      icon(percentage ? "mdi:fan" : "mdi:fan-off"),
      title,
      words.say(`fan_${reason}`),
      troubled ? "warning" : percentage ? "active" : "idle",
      reason === "held" &&
        button(null, words.say("end_hold"), () => card.act("end_hold"), { class: "active" }),
    ),
  );
}
