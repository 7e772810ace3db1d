/** Boxes, skeletons and labels over the picture. */

import { h } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { skeleton } from "../shared/skeleton.js";
import { position } from "./areas.js";

/** Per cent of the picture's height that a label needs above its box. */
const LABEL_ROOM = 12;

/**
 * @param {import("../shared/words.js").Words} words
 * @param {Point} size
 * @param {Person[]} people
 * @param {import("./teacher.js").Teacher} teacher
 */
export function overlay(words, [width, height], people, teacher) {
  const several = people.length > 1;
  const boxes = people.map(({ id, activity, box }) => {
    const [left, top, right, bottom] = box.map((edge, side) =>
      clamp((100 * edge) / (side % 2 ? height : width), 0, 100),
    );
    const chosen = several && teacher.chosen === id;
    const classes = [top < LABEL_ROOM && "high", left + right > 130 && "late", chosen && "chosen"];
    return h(
      "div.person",
      {
        key: id,
        class: classes.filter(Boolean).join(" "),
        style: position({ left, top, right, bottom }),
        onclick: several ? () => teacher.choose(id) : null,
      },
      h("span.label", {}, several && h("b", {}, String(id)), words.activity(activity)),
    );
  });
  const figures = people.map(({ id, joints }) => h("g", { key: id }, skeleton(joints)));
  const frame = {
    viewBox: `0 0 ${width} ${height}`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return h("div.layer", {}, h("svg", frame, figures), boxes);
}
