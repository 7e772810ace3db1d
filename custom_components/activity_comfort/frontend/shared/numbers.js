/** Small sums that drawings need. */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/**
 * The path of a line through some points.
 * @param {Point[]} points
 */
export function through(points) {
  return points
    .map(([x, y], index) => `${index ? "L" : "M"}${+x.toFixed(2)} ${+y.toFixed(2)}`)
    .join("");
}
