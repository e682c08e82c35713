// Keeps the view and the time in the address's fragment, so that a link or a reload comes back there.

/**
 * The zoom is the scene's scale over the view's, so a link suits a screen of any shape.
 * @typedef {{centre: Pair, zoom: number, time: number}} Bookmark
 */

/** @returns {Bookmark | null} */
function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [x, y, zoom, time] = ["x", "y", "zoom", "t"].map((name) => parseFloat(given.get(name) || ""));
  if (![x, y, zoom, time].every((number) => Math.abs(number) < 1e30) || zoom <= 0) return null;
  return { centre: startAt([x, y], -1), zoom, time: Math.min(Math.max(time, 0), scene.endTime) };
}

let addressTimer = 0;

/**
 * It waits for a pause, since browsers limit how often the address may change.
 * @param {Bookmark} bookmark
 */
function writeAddress({ centre, zoom, time }) {
  clearTimeout(addressTimer);
  const [x, y, z, t] = [...startAt(centre), zoom, time].map((number) => String(Number(number.toPrecision(10))));
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams({ x, y, zoom: z, t })}`), 300);
}
