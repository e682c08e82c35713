// The page itself: its controls, its notices, and the loop, which sleeps once the picture is sharp.

/** With pixels this many float roundings apart, a picture turns rough, and then is all blocks. */
const [ROUGH_ROUNDINGS, BLOCKY_ROUNDINGS] = [4, 1 / 16];
const WIDEST_ZOOM = 1000;

const map = /** @type {HTMLCanvasElement} */ (element("map"));
const rig = /** @type {HTMLCanvasElement} */ (element("rig"));
const slider = /** @type {HTMLInputElement} */ (element("time"));
const about = /** @type {HTMLDetailsElement} */ (element("about"));
const still = /** @type {HTMLImageElement} */ (element("still"));
const player = new Player({ centre: scene.centre, span: scene.span });
/** @type {Picture} */
const stillPicture = { canvas: still, view: player.view, time: scene.time };
/** @type {Swing | null} */
let swing = null;
/** When it was tapped, in seconds. */
let swingStart = 0;
let isUntouched = true;
let fault = "";
let nextFrame = 0;

/** @param {HTMLCanvasElement} canvas */
function penFor(canvas) {
  resize(canvas, [canvas.clientWidth, canvas.clientHeight].map((n) => Math.round(n * devicePixelRatio)));
  // Long trails are drawn in software, which leaves the GPU to the map.
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: canvas === rig }));
}

/**
 * A view that fills the screen, with cells of the scene's own shape.
 * @param {Pair} centre
 * @param {Pair} span It holds at least this much.
 * @returns {View}
 */
function framed(centre, span) {
  const units = [0, 1].map((axis) => player.screen[axis] * scene.cell[axis]);
  const scale = Math.max(span[0] / units[0], span[1] / units[1]);
  return { centre, span: [scale * units[0], scale * units[1]] };
}

/** @param {View} view */
function roundingsAPixel({ centre, span }) {
  return Math.min(...[0, 1].map((axis) => {
    const rounding = 2 ** -23 * Math.max(Math.abs(centre[axis]), scene.leastMagnitude[axis]);
    return span[axis] / player.screen[axis] / rounding;
  }));
}

/** @type {(from: Pair, to: Pair, magnification: number) => void} */
function move(from, to, magnification) {
  const { view } = player;
  const most = Math.max(roundingsAPixel(view) / BLOCKY_ROUNDINGS, 1);
  const least = Math.min(view.span[0] / scene.span[0] / WIDEST_ZOOM, 1);
  const factor = Math.min(Math.max(magnification, least), most);
  /** @type {Pair} */
  const span = [view.span[0] / factor, view.span[1] / factor];
  player.view = { centre: placeIn({ centre: placeIn(view, from), span }, [1 - to[0], 1 - to[1]]), span };
}

/** @param {Pair} at */
function tap(at) {
  const place = placeIn(player.view, at);
  const start = startAt(place);
  swing = new Swing(place);
  // It goes to the far corner, so as not to hide the pixel.
  element("swing").className = `${at[0] > 0.5 ? "left" : ""} ${at[1] > 0.5 ? "low" : ""}`;
  const { dataset } = element("place");
  const lines = [0, 1].map((axis) => {
    const factor = scene.shownPerUnit[axis];
    const pixels = Math.abs(start[axis]) / Math.min(...player.view.span.map((span, i) => span / player.screen[i]));
    const value = (factor * start[axis]).toPrecision(Math.min(Math.max(Math.ceil(Math.log10(pixels)) + 1, 3), 12));
    return `${dataset["name" + axis]} = ${value.replace("-", "−")}${dataset["unit" + axis]}`;
  });
  element("place").textContent = [...lines, ...(swing.exists ? [] : ["No such start is possible."])].join("\n");
  swingStart = performance.now() / 1000;
}

/** @returns {[string, boolean]} What to say, and whether that is a warning. */
function notice() {
  const { view } = player;
  const { drift, hint } = element("notice").dataset;
  if (fault) return [`${fault} Try another browser, or open this file in swingmap.`, true];
  if (!player.gpu) return ["The browser has paused the graphics. Reload the page if they don't come back.", true];
  if (roundingsAPixel(view) < ROUGH_ROUNDINGS) {
    return ["The browser's float precision ends here. Open this file in swingmap to zoom further.", true];
  }
  const home = framed(scene.centre, scene.span);
  const isFar = [0, 1].some((axis) => Math.abs(view.centre[axis] - home.centre[axis]) + view.span[axis] / 2 > home.span[axis]);
  if (isFar && !scene.roams) return ["The time step was chosen for the first view. Out here it may be too long.", true];
  if (player.progress() < 1) return [`Computing: ${Math.floor(100 * player.progress())}%`, false];
  const sharpening = player.sharpening();
  if (sharpening !== null) return [`Sharpening: ${Math.floor(100 * sharpening)}%`, false];
  return drift ? [drift, true] : [isUntouched ? String(hint) : "", false];
}

function drawMap(marksSwing = true) {
  const pen = penFor(map);
  /** @type {(place: Pair) => Pair} */
  const pixel = (place) => {
    const [across, up] = shareOf(player.view, place);
    return [across * map.width, (1 - up) * map.height];
  };
  pen.clearRect(0, 0, map.width, map.height);
  const stillPixel = (scene.span[0] / still.naturalWidth) * (player.screen[0] / player.view.span[0]);
  const keepsStill = scene.isShore && stillPixel < 4 && player.pictures.some(({ time }) => time === scene.time);
  for (const { canvas, view } of [...player.pictures, ...(keepsStill ? [stillPicture] : [])]) {
    const [[left, top], [right, bottom]] = [pixel(placeIn(view, [0, 1])), pixel(placeIn(view, [1, 0]))];
    pen.drawImage(canvas, left, top, right - left, bottom - top);
  }
  if (!swing || !marksSwing) return;
  pen.beginPath();
  pen.arc(...pixel(swing.place), 7 * devicePixelRatio, 0, 2 * Math.PI);
  for (const width of [5, 2]) {
    pen.strokeStyle = width > 2 ? "black" : "white";
    pen.lineWidth = width * devicePixelRatio;
    pen.stroke();
  }
}

/**
 * Says whether it is still moving.
 * @param {number} now
 */
function drawSwing(now) {
  element("swing").hidden = !swing;
  if (!swing) return false;
  const isBusy = swing.work();
  const time = Math.min(Math.max(now - swingStart, 0) * Math.min(player.speed, swing.mostSpeed), swing.endTime);
  swing.draw(penFor(rig), time);
  write("age", swing.exists ? `after ${clockText(time, swing.endTime)}` : "");
  return isBusy || time < swing.endTime;
}

/** @type {(time: number, end: number) => string} */
function clockText(time, end) {
  return `${time.toFixed(Math.min(Math.max(2 - Math.floor(Math.log10(end)), 0), 20))} s`;
}

/** @type {(id: string, text: string) => void} */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @type {unknown[]} What the map's canvas shows. */
let drawn = [];
let addressedTime = NaN;

function frame() {
  nextFrame = 0;
  const now = performance.now() / 1000;
  const isBusy = attempt(() => player.work(now));
  const wanted = [player.view, player.pictures, swing];
  if (wanted.some((part, i) => part !== drawn[i])) drawMap();
  if (!isUntouched && (player.view !== drawn[0] || player.time !== addressedTime)) {
    addressedTime = player.time;
    const zoom = framed(scene.centre, scene.span).span[0] / player.view.span[0];
    writeAddress({ centre: player.view.centre, zoom, time: player.time });
  }
  drawn = wanted;
  const [text, warns] = notice();
  write("notice", text);
  element("notice").classList.toggle("warning", warns);
  write("play", player.isPlaying ? "Pause" : "Play");
  write("clock", clockText(player.time, scene.endTime));
  slider.valueAsNumber = player.time / scene.endTime;
  map.setAttribute("aria-busy", String(isBusy));
  if (drawSwing(now) || isBusy) wake();
}

function wake() {
  nextFrame = nextFrame || requestAnimationFrame(frame);
}

/**
 * What the GPU can't do ends the page, with the reason.
 * @param {() => boolean | void} action
 */
function attempt(action) {
  try {
    return Boolean(action());
  } catch (error) {
    fault = /** @type {Error} */ (error).message;
    player.use(null);
    for (const control of document.querySelectorAll("footer button, footer input")) control.setAttribute("disabled", "");
    return false;
  }
}

/**
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => void} action
 */
function asInput(action) {
  return (/** @type {Arguments} */ ...given) => {
    isUntouched = about.open = false;
    action(...given);
    wake();
  };
}

function fitScreen() {
  const before = player.screen;
  player.screen = [Math.max(map.clientWidth, 1), Math.max(map.clientHeight, 1)];
  const { centre, span } = player.view;
  player.view = isUntouched
    ? framed(scene.centre, scene.span)
    : { centre, span: [(span[0] * player.screen[0]) / before[0], (span[1] * player.screen[1]) / before[1]] };
  wake();
}

function goToAddress() {
  const bookmark = readAddress();
  if (!bookmark) return;
  isUntouched = player.isPlaying = false;
  player.view = framed(bookmark.centre, scene.span);
  move([0.5, 0.5], [0.5, 0.5], bookmark.zoom);
  player.time = bookmark.time;
  wake();
}

function savePicture() {
  drawMap(false);
  map.toBlob((picture) => {
    if (!picture) return;
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(picture), download: "swingmap.png" });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
  drawMap();
}

window.addEventListener("load", () => {
  for (const footer of document.querySelectorAll("footer")) footer.hidden = false;
  still.hidden = true;
  player.pictures = [stillPicture];
  const canvas = document.createElement("canvas");
  const open = () => {
    attempt(() => player.use(new Gpu(canvas)));
    wake();
  };
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    player.use(null);
    wake();
  });
  canvas.addEventListener("webglcontextrestored", open);
  fitScreen();
  goToAddress();
  window.addEventListener("resize", fitScreen);
  window.addEventListener("hashchange", goToAddress);
  open();

  followGestures(map, asInput(move), asInput(tap));
  const toggle = asInput(() => player.toggle());
  element("play").addEventListener("click", toggle);
  window.addEventListener("keydown", (event) => event.key === " " && !isForAControl(event) && toggle());
  element("save").addEventListener("click", savePicture);
  element("in").addEventListener("click", asInput(() => move([0.5, 0.5], [0.5, 0.5], 2)));
  element("out").addEventListener("click", asInput(() => move([0.5, 0.5], [0.5, 0.5], 0.5)));
  element("home").addEventListener("click", asInput(() => { player.view = framed(scene.centre, scene.span); }));
  element("close").addEventListener("click", asInput(() => { swing = null; }));
  slider.addEventListener("input", asInput(() => {
    player.isPlaying = false;
    player.time = slider.valueAsNumber * scene.endTime;
  }));
  map.focus({ preventScroll: true });
});
