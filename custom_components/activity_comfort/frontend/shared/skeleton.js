/** A person's 14 joints as a figure. */

import { h } from "./dom.js";
import { through } from "./numbers.js";

// Places in the order of core/observation.py's JOINT_NAMES.
const NECK = 12;
const CROWN = 13;
const TRUNK = [2, 3, 9, 8];
/** Of the way from the neck to the farthest joint. A bowed head would shrink to a dot. */
const SMALLEST_HEAD = 0.09;
// prettier-ignore
const LIMBS = {
  right: [[0, 1], [1, 2], [6, 7], [7, 8]],
  left: [[5, 4], [4, 3], [11, 10], [10, 9]],
  middle: [[2, 3], [2, 8], [3, 9], [8, NECK], [9, NECK]],
};

/**
 * Every part keeps its place in the list, seen or not, so that it glides between pictures.
 * @param {(Point | null)[]} joints
 */
export function skeleton(joints) {
  /** @param {number[]} places */
  const seen = (places) => {
    const points = places.flatMap((place) => (joints[place] ? [joints[place]] : []));
    return points.length === places.length ? points : null;
  };
  /** @type {(side: keyof typeof LIMBS) => import("./dom.js").Child[]} */
  const bones = (side) =>
    LIMBS[side].map(seen).map((ends) => ends && h("path.bone", { class: side, d: through(ends) }));
  const trunk = seen(TRUNK);
  const head = seen([NECK, CROWN]);
  return [
    ...bones("left"),
    trunk && h("path.trunk", { d: `${through(trunk)}Z` }),
    ...bones("middle"),
    ...bones("right"),
    head && skull(head, joints),
  ];
}

/**
 * @param {Point[]} ends The neck and the crown.
 * @param {(Point | null)[]} joints
 */
function skull([[x, y], [topX, topY]], joints) {
  const [dx, dy] = [topX - x, topY - y];
  const length = Math.hypot(dx, dy);
  const reach = Math.max(...joints.map((at) => (at ? Math.hypot(at[0] - x, at[1] - y) : 0)));
  const r = Math.max(0.38 * length, SMALLEST_HEAD * reach);
  const along = length && Math.max(0.64, r / length);
  return h("circle.head", { cx: x + along * dx, cy: y + along * dy, r });
}
