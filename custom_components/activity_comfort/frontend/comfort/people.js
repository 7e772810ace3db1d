/** Each person as a figure, or why there is nobody to draw. Never the camera's picture. */

import { cameraIcon, download } from "../shared/camera.js";
import { h } from "../shared/dom.js";
import { icon, placeholder } from "../shared/parts.js";
import { skeleton } from "../shared/skeleton.js";

/**
 * @import {RoomCard} from "../shared/room-card.js"
 * @import {Words} from "../shared/words.js"
 */

/** Figures are drawn this large along their longer side, whatever their distance. */
const SIZE = 100;
const MARGIN = 7;

/**
 * @param {RoomCard} card
 * @param {Comfort} comfort
 */
export function people({ words, news }, comfort) {
  const seen = (news.camera?.status === "ok" && news.view?.people) || [];
  if (!seen.length) return h("div.panel.people", {}, nobody(words, news.camera, comfort));
  const columns = seen.length > 4 ? 3 : Math.min(seen.length, 2);
  return h(
    "div.panel.people",
    {},
    h(
      "div.figures",
      { class: seen.length > 2 && "crowd", style: `--columns:${columns}` },
      seen.map((person) => figure(words, person)),
    ),
  );
}

/**
 * @param {Words} words
 * @param {Person} person
 */
function figure(words, { id, activity, joints, box: [left, top, right, bottom] }) {
  const scale = SIZE / Math.max(right - left, bottom - top, 1);
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const placed = joints.map(
    (joint) => joint && /** @type {Point} */ ([(joint[0] - x) * scale, (joint[1] - y) * scale]),
  );
  const reach = SIZE / 2 + MARGIN;
  const parts = skeleton(placed);
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return h(
    "figure",
    { key: id, title: words.activity(activity) },
    parts.some(Boolean) ? h("svg", { viewBox, "aria-hidden": true }, parts) : icon("mdi:account"),
    h("figcaption.text", {}, words.activity(activity)),
  );
}

/**
 * @param {Words} words
 * @param {Camera | null | undefined} camera
 * @param {Comfort} comfort
 */
function nobody(words, camera, comfort) {
  const { activity, assumed_activity: assumed } = comfort;
  const hint = (/** @type {string} */ text) => h("div.text", {}, text);
  const instead = assumed && hint(words.say("assuming", { activity: words.activity(assumed) }));
  if (activity === "sleeping" && camera?.status !== "off") {
    return placeholder(icon("mdi:bed-outline"), words.say("asleep"));
  }
  if (!camera && comfort.occupied !== null) {
    return comfort.occupied
      ? placeholder(icon("mdi:motion-sensor"), words.say("somebody_here"), instead)
      : placeholder(icon("mdi:sofa-outline"), words.say("nobody_here"));
  }
  if (!camera) {
    const why = comfort.has_presence ? "presence_unknown" : "no_sensors";
    return placeholder(icon("mdi:motion-sensor-off"), words.say(why), instead);
  }
  if (camera.status !== "ok") {
    const title =
      camera.status === "off"
        ? words.say("camera_off")
        : words.state("camera_status", camera.status);
    return placeholder(cameraIcon(camera), title, download(words, camera) ?? instead);
  }
  const vacant = activity === "vacant";
  const symbol = icon(vacant ? "mdi:sofa-outline" : "mdi:account-search-outline");
  return placeholder(symbol, words.say(vacant ? "nobody_here" : "out_of_view"), instead);
}
