/** How a room looks that has nothing to show. */

import { header, icon } from "./parts.js";

const ICONS = {
  unchosen: "mdi:home-search-outline",
  not_found: "mdi:home-search-outline",
  loading: "mdi:timer-sand",
  disabled: "mdi:home-off-outline",
  failed: "mdi:home-alert-outline",
  deleted: "mdi:home-remove-outline",
  refused: "mdi:lock-outline",
  for_admins: "mdi:shield-lock-outline",
};

/** @typedef {keyof typeof ICONS} Absence */

/**
 * Why news is not to be shown, if so.
 * @param {News} news
 * @returns {Absence | undefined}
 */
export function absenceOf({ presence = "loading", ...known }) {
  // A reload takes a moment, in which the last news is better than a card that collapses.
  const bridged = presence === "loading" && Object.keys(known).length > 0;
  return presence === "ready" || bridged ? undefined : presence;
}

/**
 * @param {import("./words.js").Words} words
 * @param {string} name
 * @param {Absence} reason
 */
export function absent(words, name, reason) {
  const title = words.say(`room_${reason}`);
  const text = words.say(`room_${reason}_why`);
  return header(icon(ICONS[reason]), name ? `${name}: ${title}` : title, text);
}
