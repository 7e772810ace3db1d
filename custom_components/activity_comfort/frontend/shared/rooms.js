/** Finding rooms and their entities, whatever users have named them. */

export const DOMAIN = "activity_comfort";

/** For a device selector. Workers are devices of the integration too. */
export const ROOM_FILTER = { integration: DOMAIN, model: "Room" };

/** @param {Device} device */
export function isRoom({ model, identifiers }) {
  return model === ROOM_FILTER.model && identifiers.some(([domain]) => domain === DOMAIN);
}

/**
 * @param {Hass} hass
 * @param {string} key A translation key.
 * @param {string} [deviceId] Without one, any room will do.
 */
export function findEntity(hass, key, deviceId) {
  return Object.values(hass.entities).find(
    (entity) =>
      entity.platform === DOMAIN &&
      entity.translation_key === key &&
      (deviceId === undefined || entity.device_id === deviceId),
  );
}

/**
 * @param {Hass} hass
 * @param {string} deviceId
 */
export function roomName(hass, deviceId) {
  const device = hass.devices[deviceId];
  return device?.name_by_user || device?.name || "";
}
