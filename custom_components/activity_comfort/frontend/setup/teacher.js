/** Naming what the camera sees, and taking that back. */

import { h } from "../shared/dom.js";
import { button, icon } from "../shared/parts.js";

const NOBODY = "nobody";

/** @typedef {{text: string, yes: string, act: () => Promise<unknown>}} Question */

export class Teacher {
  #card;
  /** @type {number | null} Who is meant, among several people. */
  chosen = null;
  #activity = "";
  /** @type {Question | null} */
  #asking = null;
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
  draw({ activities, examples, needs_movement: moving }, seen, off) {
    const { words } = this.#card;
    const taught = Object.entries(examples);
    if (off && !taught.length) return null;
    const several = seen.length > 1;
    const meant = several ? seen.find(({ id }) => id === this.chosen) : seen[0];
    const hint =
      several && !meant ? "teach_whom" : seen.length ? "teach_hint" : "teach_nobody_seen";
    const label = words.activity(this.#activity);
    return h(
      "section.teach",
      { "aria-busy": this.#busy },
      h("h3.title", {}, words.say("teach_title")),
      !off && this.#naming(activities, seen, meant),
      !off && h("p.text", {}, words.say(hint)),
      several && this.#whom(seen),
      !off &&
        moving.includes(this.#activity) &&
        h("p.text", { role: "status" }, words.say("needs_movement", { label })),
      this.#asking ? this.#confirmation(this.#asking) : taught.length > 0 && this.#examples(taught),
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
        () => this.#askNobody(person),
        { class: "nobody", ".disabled": !seen.length },
      ),
    );
  }

  /** @param {Question} question */
  #confirmation({ text, yes, act }) {
    const agree = async () => {
      await act();
      this.#ask(null);
    };
    return h(
      "div.confirm",
      {},
      h("p", {}, text),
      button(null, this.#card.words.say("cancel"), () => this.#ask(null), { class: "keep" }),
      button(null, yes, agree, { class: "danger" }),
    );
  }

  /** @param {[string, number][]} taught */
  #examples(taught) {
    const { words } = this.#card;
    const chips = taught.map(([label, count]) => {
      const about = words.say("forget_label", { label: this.#name(label), count });
      return h(
        "button.chip",
        { title: about, "aria-label": about, onclick: () => this.#askForget(label, count) },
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

  /** @param {Question | null} question */
  #ask(question) {
    this.#asking = question;
    this.#card.focusOn(question ? ".keep" : "select");
  }

  /** @param {number | undefined} person */
  #askNobody(person) {
    const { words } = this.#card;
    const text = words.say("nobody_sure");
    this.#ask({ text, yes: words.say("ignore_it"), act: () => this.#teach(NOBODY, person) });
  }

  /**
   * @param {string} activity
   * @param {number} count
   */
  #askForget(activity, count) {
    const card = this.#card;
    this.#ask({
      text: card.words.say("forget_sure", { label: this.#name(activity), count }),
      yes: card.words.say("forget"),
      act: () => card.act("forget_examples", { activity }),
    });
  }
}
