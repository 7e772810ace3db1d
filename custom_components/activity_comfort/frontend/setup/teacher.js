/** Naming what the camera sees, and taking that back. */

import { h } from "../shared/dom.js";
import { button, icon } from "../shared/parts.js";

const NOBODY = "nobody";

export class Teacher {
  #card;
  /** @type {number | null} Who is meant, among several people. */
  chosen = null;
  #activity = "";
  /** @type {string | null} The label whose examples are about to be forgotten. */
  #doubted = null;
  #busy = false;

  /** @param {import("../shared/room-card.js").RoomCard} card */
  constructor(card) {
    this.#card = card;
  }

  /** @param {number} id Choosing someone again chooses nobody. */
  choose(id) {
    this.chosen = id === this.chosen ? null : id;
    this.#card.redraw();
  }

  /**
   * @param {Setup} setup
   * @param {Person[]} seen
   * @param {boolean} off Whether the privacy switch is, which leaves only forgetting.
   */
  draw({ activities, examples }, seen, off) {
    const { words } = this.#card;
    const taught = Object.entries(examples);
    if (off && !taught.length) return null;
    const several = seen.length > 1;
    const meant = several ? seen.find(({ id }) => id === this.chosen) : seen[0];
    const hint =
      several && !meant ? "teach_whom" : seen.length ? "teach_hint" : "teach_nobody_seen";
    return h(
      "section.teach",
      { "aria-busy": this.#busy },
      h(
        "div",
        {},
        h("h3.title", {}, words.say("teach_title")),
        !off && h("p.text", {}, words.say(hint)),
      ),
      several && this.#whom(seen),
      !off && this.#naming(activities, seen, meant),
      taught.length > 0 && this.#examples(taught),
    );
  }

  /** @param {Person[]} seen */
  #whom(seen) {
    const chips = seen.map(({ id }) =>
      h(
        "button.chip",
        { "aria-pressed": id === this.chosen, onclick: () => this.choose(id) },
        icon(id === this.chosen ? "mdi:check" : "mdi:account-outline"),
        this.#card.words.say("person_number", { number: id }),
      ),
    );
    return h("div.chips", {}, chips);
  }

  /**
   * @param {string[]} activities
   * @param {Person[]} seen
   * @param {Person | undefined} meant
   */
  #naming(activities, seen, meant) {
    const { words } = this.#card;
    // Someone alone needs no id, and may have a new one by the time they are looked at.
    const person = seen.length > 1 ? meant?.id : undefined;
    const select = h(
      "select.button",
      {
        "aria-label": words.say("activity"),
        ".value": this.#activity,
        onchange: (/** @type {Event} */ { target }) => {
          this.#activity = /** @type {HTMLSelectElement} */ (target).value;
          this.#card.redraw();
        },
      },
      h("option", { value: "", disabled: "" }, words.say("choose_activity")),
      activities.map((value) => h("option", { value }, words.activity(value))),
    );
    return h(
      "div.naming",
      {},
      h("div.select", {}, select, icon("mdi:menu-down")),
      button("mdi:school-outline", words.say("teach"), () => this.#teach(this.#activity, person), {
        class: "active",
        ".disabled": !meant || !this.#activity,
      }),
      button(
        "mdi:account-off-outline",
        words.say(person === undefined ? "nobody_is_here" : "not_a_person"),
        () => this.#teach(NOBODY, person),
        { class: "nobody", ".disabled": !seen.length },
      ),
    );
  }

  /** @param {[string, number][]} taught */
  #examples(taught) {
    const { words } = this.#card;
    const doubted = taught.find(([label]) => label === this.#doubted);
    if (doubted) {
      const [label, count] = doubted;
      return h(
        "div.confirm",
        {},
        h("p", {}, words.say("forget_sure", { label: this.#name(label), count })),
        button(null, words.say("cancel"), () => this.#doubt(null), { class: "keep" }),
        button(null, words.say("forget"), () => this.#forget(label), { class: "danger" }),
      );
    }
    const chips = taught.map(([label, count]) => {
      const about = words.say("forget_label", { label: this.#name(label), count });
      return h(
        "button.chip",
        { title: about, "aria-label": about, onclick: () => this.#doubt(label) },
        this.#name(label),
        h("b", {}, words.number(count)),
        icon("mdi:close"),
      );
    });
    return h("div.chips.examples", {}, h("span.text", {}, words.say("examples")), chips);
  }

  /** @param {string} label */
  #name(label) {
    const { words } = this.#card;
    return label === NOBODY ? words.say("nobody") : words.activity(label);
  }

  /**
   * @param {string} activity
   * @param {number | undefined} person
   */
  async #teach(activity, person) {
    if (this.#busy) return;
    const card = this.#card;
    this.#busy = true;
    card.redraw();
    if (await card.act("teach", { activity, person })) {
      card.toast(card.words.say("taught", { label: this.#name(activity) }));
    }
    this.#busy = false;
    card.redraw();
  }

  /** @param {string | null} label */
  #doubt(label) {
    this.#doubted = label;
    this.#card.focusOn(label ? ".keep" : ".examples .chip");
  }

  /** @param {string} activity */
  async #forget(activity) {
    await this.#card.act("forget_examples", { activity });
    this.#doubted = null;
    this.#card.focusOn("select");
  }
}
