/** What keeps a camera from doing its job, and what to do about that. */

import { cameraIcon, download } from "../shared/camera.js";
import { h } from "../shared/dom.js";
import { icon, row } from "../shared/parts.js";
import { isKey } from "../shared/words.js";

/** @import {Child} from "../shared/dom.js" */

/**
 * @param {import("../shared/words.js").Words} words
 * @param {Camera} camera
 * @param {Setup} setup
 * @param {boolean} far
 * @returns {Child[]}
 */
export function advice(words, camera, setup, far) {
  const key = `advice_${camera.status}`;
  const kind = camera.limited_kind;
  const progress = download(words, camera);
  return [
    isKey(key) &&
      panel(
        cameraIcon(camera),
        words.state("camera_status", camera.status),
        h("div", {}, words.say(key), progress),
        progress ? "active" : "warning",
      ),
    kind && panel(icon("mdi:camera-outline"), words.cameraKind(kind), words.say(`kind_${kind}`)),
    far && panel(icon("mdi:magnify-plus-outline"), words.say("far"), words.say("far_why")),
    !setup.has_snapshot &&
      panel(
        icon("mdi:shield-check-outline"),
        words.say("no_snapshot"),
        words.say("no_snapshot_why"),
        "idle",
      ),
  ];
}

/**
 * @param {Child} symbol
 * @param {string} title
 * @param {Child} text
 * @param {import("../shared/parts.js").Tone} [tone]
 */
function panel(symbol, title, text, tone = "warning") {
  return h(
    "div.panel.advice",
    { role: "status" },
    row(symbol, h("div.title", {}, title), text, tone),
  );
}
