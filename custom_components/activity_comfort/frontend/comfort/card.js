/** The comfort card: how a room feels, why, and what control does about it. */

import { h } from "../shared/dom.js";
import { dotted, header, toneOf } from "../shared/parts.js";
import { RoomCard } from "../shared/room-card.js";
import { DOMAIN } from "../shared/rooms.js";
import { chain } from "./chain.js";
import { controlRow } from "./control.js";
import { fanRow } from "./fans.js";
import { Feedback } from "./feedback.js";
import { gauge } from "./gauge.js";
import { people } from "./people.js";
import { STYLES } from "./styles.js";

export class ComfortCard extends RoomCard {
  /** @override @type {(keyof CardConfig)[]} */
  static switches = ["hide_people", "hide_feedback"];
  /** @override */
  static styles = STYLES;

  #feedback = new Feedback(this);

  /** @override */
  height() {
    return this.config.hide_feedback ? 420 : 480;
  }

  /**
   * @override
   * @param {Hass | undefined} before
   */
  onHass(before) {
    super.onHass(before);
    // Home Assistant loads them once, and again by itself when the language changes.
    if (!before) void this.hass.loadBackendTranslation("common", DOMAIN);
  }

  /** @override */
  forgetRoom() {
    super.forgetRoom();
    this.#feedback = new Feedback(this);
  }

  /** @override */
  topics() {
    return ["comfort", "control", ...(this.config.hide_people ? [] : ["camera", "view"])];
  }

  /** @override */
  contents() {
    const { comfort, control, camera } = this.news;
    if (!comfort || !control) return [];
    const activity = comfort.activity ?? comfort.assumed_activity;
    return [
      header(
        this.stateIcon("activity", activity),
        this.name,
        this.#summary(comfort),
        toneOf(comfort),
        this.#climate(comfort),
      ),
      h("div.hero", {}, gauge(this, comfort), !this.config.hide_people && people(this, comfort)),
      chain(this, comfort),
      // Above all that changes its height, so that a second press finds the same button.
      !this.config.hide_feedback && this.#feedback.draw(comfort, control),
      controlRow(this, control, comfort),
      ...control.fans.map((fan) => fanRow(this, fan)),
      camera?.limited_kind &&
        h(
          "p.camera-kind.text",
          {},
          this.words.say("camera_is", { kind: this.words.cameraKind(camera.limited_kind) }),
        ),
    ];
  }

  /** @param {Comfort} comfort */
  #summary({ verdict, occupants, activity }) {
    const { words } = this;
    const count = occupants && words.say(occupants > 1 ? "people" : "person", { count: occupants });
    return dotted(verdict ? words.say(verdict) : activity && words.activity(activity), count || "");
  }

  /** @param {Comfort} comfort */
  #climate({ temperature, humidity, humidity_assumed: assumed, unit }) {
    if (temperature === null || humidity === null) return null;
    const { words } = this;
    return h(
      "div.climate",
      {},
      h("div.title", {}, words.temperature(temperature, unit)),
      !assumed && h("div.text", {}, words.say("humid", { humidity: words.percent(humidity) })),
    );
  }
}
