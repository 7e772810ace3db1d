/** A subscription to a room that outlives restarts of Home Assistant. */

import { DOMAIN } from "./rooms.js";

const RETRY_MS = 3000;

/**
 * The connection's own resubscribing gives up if it comes before the integration has loaded.
 * @param {Connection} connection
 * @param {string} deviceId
 * @param {string[]} topics
 * @param {(news: News) => void} onNews
 * @returns {() => void} What ends the subscription.
 */
export function follow(connection, deviceId, topics, onNews) {
  const request = { type: `${DOMAIN}/subscribe`, device_id: deviceId, topics };
  /** @type {Promise<(() => Promise<void>) | void> | undefined} */
  let subscription;
  let retry = 0;
  let ended = false;

  function subscribe() {
    forget();
    /** @param {News} news */
    const pass = (news) => ended || onNews(news);
    subscription = connection
      .subscribeMessage(pass, request, { resubscribe: false })
      .catch((error) => {
        if (error?.code === "unauthorized") pass({ presence: "refused" });
        else if (!ended) retry = window.setTimeout(subscribe, RETRY_MS);
      });
  }

  // Its number means something else on the next connection, so it must not be unsubscribed.
  function forget() {
    clearTimeout(retry);
    subscription = undefined;
  }

  connection.addEventListener("ready", subscribe);
  connection.addEventListener("disconnected", forget);
  subscribe();
  return () => {
    ended = true;
    connection.removeEventListener("ready", subscribe);
    connection.removeEventListener("disconnected", forget);
    // This fails only if the connection has gone, and the subscription with it.
    subscription?.then((unsubscribe) => unsubscribe?.()).catch(() => {});
    forget();
  };
}
