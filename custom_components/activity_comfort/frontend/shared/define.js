/** Making a card known to dashboards and to the card picker. */

import { findEntity } from "./rooms.js";
import { say } from "./words.js";

/**
 * @param {string} type
 * @param {CustomElementConstructor & {needs: string, configFor(room: string): object}} card
 * @param {"comfort" | "chart" | "gains" | "setup"} name
 */
export function define(type, card, name) {
  // A page that was open during an update is handed both versions.
  if (customElements.get(type)) return;
  customElements.define(type, card);
  (window.customCards ??= []).push({
    type,
    preview: true,
    get name() {
      return say(`${name}_card`);
    },
    get description() {
      return say(`${name}_card_about`);
    },
    /** @type {(hass: Hass, entityId: string) => object | null} */
    getEntitySuggestion(hass, entityId) {
      const room = hass.entities[entityId]?.device_id;
      const suits = room && findEntity(hass, card.needs, room);
      return suits ? { config: { type: `custom:${type}`, ...card.configFor(room) } } : null;
    },
  });
}
