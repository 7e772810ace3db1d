/** The camera set-up card, for administrators: what the camera sees, and correcting it. */

import { cameraIcon } from "../shared/camera.js";
import { h } from "../shared/dom.js";
import { button, dotted, header, icon, iconButton, placeholder } from "../shared/parts.js";
import { RoomCard } from "../shared/room-card.js";
import { advice } from "./advice.js";
import { overlay } from "./overlay.js";
import { Snapshot } from "./snapshot.js";
import { STYLES } from "./styles.js";
import { Teacher } from "./teacher.js";
import { ZoneEditor } from "./zones.js";

const PREPARING = ["off", "starting", "downloading"];

export class SetupCard extends RoomCard {
  /** @override */
  static needs = "camera_status";
  /** @override */
  static styles = STYLES;
  /** @override */
  static forAdmins = true;

  #snapshot = new Snapshot(this);
  #zones = new ZoneEditor(this);
  #teacher = new Teacher(this);

  /** @override */
  height() {
    return 600;
  }

  /** @override */
  topics() {
    return ["camera", "view", "setup"];
  }

  /**
   * @override
   * @param {News} changed
   */
  onNews(changed) {
    const { presence, camera, setup } = this.news;
    const there = this.following && (presence === "ready" || presence === "loading");
    if (!there || !setup?.has_snapshot || camera?.status === "off") this.#snapshot.drop();
    else if (presence === "ready" && (changed.presence || changed.view || changed.camera)) {
      this.#snapshot.refresh();
    }
  }

  /** @override */
  forgetRoom() {
    super.forgetRoom();
    this.#snapshot.drop();
    this.#zones = new ZoneEditor(this);
    this.#teacher = new Teacher(this);
  }

  /** @override */
  contents() {
    const { words } = this;
    const { camera, setup, presence } = this.news;
    if (!camera || !setup) {
      return [header(icon("mdi:camera-off-outline"), this.name, words.say("no_camera_why"))];
    }
    // Until a changed room has reloaded, its people are where the old settings put them.
    const view = presence === "ready" ? this.news.view : null;
    const seen = (camera.status === "ok" && view?.people) || [];
    const off = camera.status === "off";
    const picture = this.#snapshot.turned(setup.rotation);
    const size = picture ? [picture.width, picture.height] : this.news.view?.size;
    return [
      this.#header(camera, setup, seen),
      off || !size
        ? this.#blank(camera)
        : h(
            "div.panel.frame",
            {},
            h(
              "div.stage",
              { class: !picture && "bare", style: `--shape:${size[0] / size[1]}` },
              picture,
              view && overlay(words, view.size, seen, this.#teacher),
              this.#zones.layer(setup.zones),
            ),
          ),
      // The frame has one size, and all that comes and goes is last, so that no button moves.
      ...((!off && this.#zones.controls()) || [
        !off && this.#tools(Boolean(size)),
        this.#teacher.draw(setup, seen, off),
      ]),
      ...(off ? [] : advice(words, camera, setup, Boolean(view?.far))),
    ];
  }

  /**
   * Change the room's rotation or zones, and tell whether that worked.
   * @param {string} command
   * @param {object} data
   */
  async reframe(command, data) {
    try {
      await this.command(command, data);
      return true;
    } catch {
      this.toast(this.words.say("not_saved"));
      return false;
    }
  }

  /**
   * @param {Camera} camera
   * @param {Setup} setup
   * @param {Person[]} seen
   */
  #header(camera, { has_snapshot: pictured, rotation }, seen) {
    const { words } = this;
    const { status } = camera;
    const count = seen.length;
    const sees = words.say(count > 1 ? "sees_people" : count ? "sees_person" : "sees_nobody", {
      count,
    });
    const text = dotted(
      status === "ok" ? sees : words.state("camera_status", status),
      rotation > 0 && words.say("rotated", { degrees: rotation }),
    );
    const tone = status === "ok" ? "active" : PREPARING.includes(status) ? "idle" : "warning";
    const refresh = iconButton(
      "mdi:refresh",
      words.say("refresh"),
      () => this.#snapshot.refresh(),
      {
        class: "quiet",
      },
    );
    return header(
      cameraIcon(camera),
      this.name,
      text,
      tone,
      pictured && status !== "off" && refresh,
    );
  }

  /** @param {Camera} camera */
  #blank(camera) {
    const { words } = this;
    const turnOn = () => this.turnOn("camera_analysis");
    const shown =
      camera.status === "off"
        ? placeholder(
            cameraIcon(camera),
            words.say("camera_off"),
            h("div.text", {}, words.say("camera_off_why")),
            this.entityId("camera_analysis") &&
              button(null, words.say("turn_on"), turnOn, { class: "active" }),
          )
        : placeholder(icon("mdi:image-outline"), words.say("waiting_for_picture"));
    return h("div.panel.frame", {}, shown);
  }

  /** @param {boolean} framed Whether the picture's shape is known, to draw on. */
  #tools(framed) {
    const { words } = this;
    const turn = (/** @type {number} */ degrees) => () => this.reframe("rotate", { degrees });
    return h(
      "div.buttons",
      { key: "tools" },
      iconButton("mdi:rotate-left", words.say("rotate_left"), turn(-90)),
      iconButton("mdi:rotate-right", words.say("rotate_right"), turn(90)),
      button("mdi:selection-drag", words.say("add_zone"), () => this.#zones.begin(), {
        class: "add-zone",
        ".disabled": !framed,
      }),
    );
  }
}
