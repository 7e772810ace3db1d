/** How each state of a camera looks. */

import { h } from "./dom.js";
import { icon } from "./parts.js";

/** @import {Words} from "./words.js" */

/** @type {Record<string, string | undefined>} */
const ICONS = {
  ok: "mdi:cctv",
  off: "mdi:eye-off-outline",
  starting: "mdi:timer-sand",
  downloading: "mdi:tray-arrow-down",
  too_dark: "mdi:weather-night",
  frozen: "mdi:motion-pause-outline",
  no_picture: "mdi:cctv-off",
  no_worker: "mdi:lan-disconnect",
};

/** @param {Camera} camera */
export function cameraIcon(camera) {
  return icon(ICONS[camera.status] ?? "mdi:image-broken-variant");
}

/**
 * @param {Words} words
 * @param {Camera} camera
 */
export function download(words, { status, downloaded }) {
  if (status !== "downloading") return null;
  const done = downloaded ?? 0;
  const bar = { role: "progressbar", "aria-valuenow": done, "aria-label": words.say("download") };
  return h(
    "div.download",
    {},
    h("div.bar", bar, h("div", { style: `width:${done}%` })),
    h("span.text", {}, words.percent(done)),
  );
}
