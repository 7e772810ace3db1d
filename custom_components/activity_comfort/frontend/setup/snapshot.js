/** The camera's picture. It lives in this page's memory only, and has no address to be cached by. */

import { DOMAIN } from "../shared/rooms.js";

/** Pixels along the longer side: enough for any card. */
const LARGEST = 1280;

export class Snapshot {
  #card;
  #canvas = document.createElement("canvas");
  /** @type {HTMLImageElement | undefined} */
  #picture;
  /** @type {number | undefined} The rotation at which the canvas shows the present picture. */
  #painted;
  /** @type {AbortController | undefined} */
  #fetching;
  #stale = false;
  #inSight = false;

  /** @param {import("../shared/room-card.js").RoomCard} card */
  constructor(card) {
    this.#card = card;
    this.#canvas.setAttribute("aria-hidden", "true");
    // Each picture wakes the camera, so a card that is scrolled away asks for none.
    new IntersectionObserver((entries) => {
      this.#inSight = entries[entries.length - 1].isIntersecting;
      void this.#catchUp();
    }).observe(card);
  }

  /** Fetch a new picture, after any that is under way. */
  refresh() {
    this.#stale = true;
    void this.#catchUp();
  }

  drop() {
    this.#fetching?.abort();
    this.#fetching = undefined;
    this.#stale = false;
    this.#show(undefined);
  }

  /**
   * The upright picture. The browser has applied its EXIF orientation, as the worker does.
   * @param {number} rotation Degrees clockwise.
   */
  turned(rotation) {
    const [picture, canvas] = [this.#picture, this.#canvas];
    if (!picture) return null;
    if (this.#painted === rotation) return canvas;
    const scale = Math.min(LARGEST / Math.max(picture.width, picture.height), 1);
    const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
    [canvas.width, canvas.height] = rotation % 180 ? [height, width] : [width, height];
    const pen = canvas.getContext("2d");
    pen?.translate(canvas.width / 2, canvas.height / 2);
    pen?.rotate((rotation * Math.PI) / 180);
    pen?.drawImage(picture, -width / 2, -height / 2, width, height);
    this.#painted = rotation;
    return canvas;
  }

  async #catchUp() {
    if (!this.#stale || !this.#inSight || this.#fetching) return;
    this.#stale = false;
    const { signal } = (this.#fetching = new AbortController());
    // The card's advice says why there is no picture.
    const picture = await this.#fetch(signal).catch(() => undefined);
    if (signal.aborted) return;
    this.#fetching = undefined;
    // A reloading room gives none for a moment, and zones are drawn on through that.
    if (picture || !this.#reloading) this.#show(picture);
    await this.#catchUp();
  }

  get #reloading() {
    const { presence, camera } = this.#card.news;
    return presence === "loading" || camera?.status === "starting";
  }

  /** @param {AbortSignal} signal */
  async #fetch(signal) {
    const { hass, config } = this.#card;
    const path = `/api/${DOMAIN}/snapshot/${encodeURIComponent(config.device_id ?? "")}`;
    const response = await hass.fetchWithAuth(path, { signal, cache: "no-store" });
    // Each refusal is logged as a failed login, and enough of them can get an address banned.
    if (response.status === 401) this.#card.take({ presence: "refused" });
    if (response.status !== 200) return undefined;
    const picture = new Image();
    picture.src = URL.createObjectURL(await response.blob());
    try {
      await picture.decode();
      return picture;
    } finally {
      URL.revokeObjectURL(picture.src);
    }
  }

  /** @param {HTMLImageElement | undefined} picture */
  #show(picture) {
    this.#picture = picture;
    this.#painted = undefined;
    if (!picture) this.#canvas.width = 0;
    this.#card.redraw();
  }
}
