/**
 * Describing elements, and bringing the page in line with a description.
 * Strings only ever become text nodes, so no name can turn into markup.
 */

/**
 * `onclick` and names with a leading dot are properties, and the rest attributes.
 * An element is made anew when its `key` changes.
 * @typedef {Record<string, unknown>} Attributes
 * @typedef {{tag: string, attributes: Attributes, children: Child[]}} Description
 * @typedef {Description | Node | string | false | null | undefined} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Description>} */
const shown = new WeakMap();

/**
 * @param {string} selector A tag with any classes, such as "p.hint".
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {Description}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, attributes.class].filter(Boolean).join(" ");
  return { tag, attributes: { ...attributes, class: names || null }, children: children.flat() };
}

/**
 * Change only what differs, so that focus stays and transitions run.
 * @param {Element | ShadowRoot} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = nodeFor(child || "", old, parent);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * @param {Description | Node | string} child
 * @param {Node | undefined} old
 * @param {Element | ShadowRoot} parent
 * @returns {Node}
 */
function nodeFor(child, old, parent) {
  if (child instanceof Node) return child;
  if (typeof child === "string") {
    if (!(old instanceof Text)) return new Text(child);
    if (old.data !== child) old.data = child;
    return old;
  }
  const before = old && shown.get(old);
  const same = before?.tag === child.tag && before.attributes.key === child.attributes.key;
  const element = same ? /** @type {Element} */ (old) : create(child.tag, parent);
  // Children first: a select takes its value only once the options are there.
  patch(element, child.children);
  assign(element, same ? before.attributes : {}, child.attributes);
  shown.set(element, child);
  return element;
}

/**
 * @param {string} tag
 * @param {Element | ShadowRoot} parent
 */
function create(tag, parent) {
  const drawn = tag === "svg" || parent instanceof SVGElement;
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * @param {Element} element
 * @param {Attributes} before
 * @param {Attributes} after
 */
function assign(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (value === before[name] || name === "key") continue;
    if (/^(on|\.)/.test(name)) Reflect.set(element, name.replace(".", ""), value ?? null);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}
