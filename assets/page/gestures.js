// Turns a mouse, fingers and keys into moves of the view. Places are shares across and up the map.

/**
 * Whether a control that was reached with the Tab key has its own use for this one.
 * @param {KeyboardEvent} event
 */
function isForAControl({ target, key }) {
  if (!(target instanceof HTMLElement)) return false;
  return target.matches(key.startsWith("Arrow") ? "input" : "button, summary") && !"+=-".includes(key);
}

/**
 * @param {HTMLElement} map
 * @param {(from: Pair, to: Pair, magnification: number) => void} move
 * @param {(at: Pair) => void} tap
 */
function followGestures(map, move, tap) {
  /** How far a finger may slide, in CSS pixels, and still have tapped. */
  const slack = 6;
  /** @type {Map<number, Pair>} */
  const pointers = new Map();
  let travel = 0;
  /** @type {(point: Pair) => Pair} */
  const share = ([x, y]) => [x / map.clientWidth, 1 - y / map.clientHeight];
  const grip = () => {
    const [a, b = a] = pointers.values();
    /** @type {Pair} */
    const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { middle, width: Math.max(Math.hypot(a[0] - b[0], a[1] - b[1]), 1) };
  };

  map.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    map.setPointerCapture(event.pointerId);
    travel = pointers.size > 0 ? Infinity : 0;
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  map.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    travel = Math.max(travel, Math.hypot(event.offsetX - last[0], event.offsetY - last[1]));
    if (travel < slack) return;
    const before = grip();
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const after = grip();
    move(share(before.middle), share(after.middle), after.width / before.width);
  });
  map.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < slack) tap(share([event.offsetX, event.offsetY]));
  });
  map.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  map.addEventListener("wheel", (event) => {
    event.preventDefault();
    const at = share([event.offsetX, event.offsetY]);
    // A touchpad's pinch comes as small turns with Ctrl, and some wheels count lines.
    const rate = event.deltaMode > 0 ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
    move(at, at, Math.exp(-rate * event.deltaY));
  }, { passive: false });

  // A control that was used with a pointer gives the keys back.
  window.addEventListener("click", (event) => event.detail > 0 && map.focus({ preventScroll: true }));

  /** @type {Record<string, [number, number, number]>} */
  const keys = {
    ArrowLeft: [0.6, 0.5, 1], ArrowRight: [0.4, 0.5, 1], ArrowUp: [0.5, 0.4, 1], ArrowDown: [0.5, 0.6, 1],
    "+": [0.5, 0.5, 1.5], "=": [0.5, 0.5, 1.5], "-": [0.5, 0.5, 1 / 1.5],
  };
  window.addEventListener("keydown", (event) => {
    const wanted = keys[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || isForAControl(event)) return;
    if (event.key === "Enter") tap([0.5, 0.5]);
    if (!wanted) return;
    event.preventDefault();
    move([0.5, 0.5], [wanted[0], wanted[1]], wanted[2]);
  });
}
