/** Showing, drawing and deleting ignore zones, by pointer or keyboard. */

import { h } from "../shared/dom.js";
import { button, icon } from "../shared/parts.js";
import { between, moved, position, resized, SMALLEST } from "./areas.js";

/** Per cent of the picture that a button on a zone's corner needs beyond it. */
const EDGE = 6;
const FIRST_DRAFT = { left: 35, top: 30, right: 65, bottom: 70 };

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -2], ArrowDown: [0, 2] };

export class ZoneEditor {
  #card;
  /** @type {Area | null} The zone that is being drawn. */
  #draft = null;
  /** @type {{from: Point, before: Area} | null} */
  #drag = null;

  /** @param {import("./card.js").SetupCard} card */
  constructor(card) {
    this.#card = card;
  }

  begin() {
    this.#draft = FIRST_DRAFT;
    this.#card.focusOn(".draft");
  }

  /** @param {Area[]} zones */
  layer(zones) {
    const { words } = this.#card;
    const saved = zones.map((zone, index) => {
      const label = words.say("delete_zone", { number: index + 1 });
      const remove = { title: label, "aria-label": label, onclick: () => this.#remove(zone) };
      const cornered = zone.top < EDGE || zone.right > 100 - EDGE;
      return h(
        "div.ignored",
        { class: cornered && "cornered", style: position(zone) },
        h("span", {}, words.say("ignored")),
        !this.#draft && h("button", remove, icon("mdi:close")),
      );
    });
    const draft =
      this.#draft &&
      h("div.ignored.draft", {
        style: position(this.#draft),
        tabindex: 0,
        role: "application",
        "aria-label": words.say("draft", { ...this.#draft }),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event),
      });
    const attributes = draft ? { class: "drawing", ...this.#dragging() } : {};
    return h("div.layer.zones", attributes, h("div", {}, saved), draft);
  }

  /** What takes the place of the tools and of teaching while a zone is drawn. */
  controls() {
    if (!this.#draft) return null;
    const { words } = this.#card;
    return [
      h(
        "div.buttons",
        {},
        button(null, words.say("cancel"), () => this.#end()),
        button("mdi:check", words.say("save_zone"), () => this.#save(), { class: "active" }),
      ),
      h("p.text", {}, words.say("draw_hint"), h("span.keys", {}, ` ${words.say("draw_keys")}`)),
    ];
  }

  #dragging() {
    /** @type {(event: PointerEvent) => Point} */
    const at = ({ currentTarget, clientX, clientY }) => {
      const { left, top, width, height } = /** @type {Element} */ (
        currentTarget
      ).getBoundingClientRect();
      return [(100 * (clientX - left)) / width, (100 * (clientY - top)) / height];
    };
    const finish = () => {
      const [draft, drag] = [this.#draft, this.#drag];
      this.#drag = null;
      if (!draft || !drag) return;
      const slip = Math.min(draft.right - draft.left, draft.bottom - draft.top) < SMALLEST;
      if (slip) this.#draft = drag.before;
      this.#card.focusOn(".draft");
    };
    return {
      /** @param {PointerEvent} event */
      onpointerdown: (event) => {
        if (!this.#draft || !event.isPrimary || event.button) return;
        /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
        this.#drag = { from: at(event), before: this.#draft };
      },
      /** @param {PointerEvent} event */
      onpointermove: (event) => {
        if (!this.#drag || !event.isPrimary) return;
        this.#draft = between(this.#drag.from, at(event));
        this.#card.redraw();
      },
      /** @param {TouchEvent} event Or a quick stroke counts as a fling, which eats the next tap. */
      ontouchmove: (event) => event.preventDefault(),
      onpointerup: finish,
      onpointercancel: finish,
    };
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = ARROWS[event.key];
    if (step && this.#draft) this.#draft = (event.shiftKey ? resized : moved)(this.#draft, step);
    else if (event.key === "Enter") void this.#save();
    else if (event.key === "Escape") this.#end();
    else return;
    event.preventDefault();
    event.stopPropagation();
    this.#card.redraw();
  }

  async #save() {
    if (await this.#card.reframe("add_zone", { zone: this.#draft })) this.#end();
  }

  /** @param {Area} zone */
  async #remove(zone) {
    if (await this.#card.reframe("remove_zone", { zone })) this.#end();
  }

  #end() {
    this.#draft = this.#drag = null;
    this.#card.focusOn(".add-zone");
  }
}
