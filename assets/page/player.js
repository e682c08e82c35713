// Keeps pictures up with the view and the clock: a quick draft first, and finer ones at rest.

/** Work goes to the GPU in slices of about this many seconds, so that input never waits long. */
const SLICE_SECONDS = 0.06;
const SLICES_FOR_A_DRAFT = 2;
/** How many slices a playing map may wait for a finer grid. */
const SLICES_FOR_A_STALL = 12;
/** In pendulum-steps. Those whose event has come cost nothing, so a slice could grow without end. */
const [LEAST_SLICE, MOST_SLICE] = [1e5, 2e8];
const FEWEST_CELLS = 1200;
const MOST_BYTES = 160e6;

class Player {
  /** @param {View} view */
  constructor(view) {
    /** @type {Gpu | null} */
    this.gpu = null;
    this.view = view;
    /** @type {Pair} In CSS pixels. */
    this.screen = [1, 1];
    this.time = scene.time;
    this.isPlaying = scene.time === 0;
    /** Simulated seconds a second: real time, unless the run is very short or very long. */
    this.speed = scene.endTime / Math.min(Math.max(scene.endTime, 3), 30);
    /** @type {Picture[]} All of one time, coarsest first. */
    this.pictures = [];
    /** One more than can be on show. */
    this.canvases = [0, 1, 2].map(() => document.createElement("canvas"));
    /** @type {Field | null} That of the latest picture. */
    this.shown = null;
    /** @type {{field: Field, time: number, isDraft: boolean} | null} */
    this.job = null;
    /** The pendulum-steps in a slice, as far as is known, and those in the last one. */
    this.slice = 5e5;
    this.lastWork = 0;
    this.lastStart = 0;
  }

  /** @param {Gpu | null} gpu Null while the browser has taken it away. */
  use(gpu) {
    this.gpu = gpu;
    this.shown = this.job = null;
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.time >= scene.endTime) this.time = 0;
  }

  /**
   * Does a slice of work, and says whether there may be more.
   * @param {number} now In seconds.
   */
  work(now) {
    const gpu = this.gpu;
    if (!gpu) return false;
    if (gpu.isBusy()) return true;
    const elapsed = now - this.lastStart;
    this.learnPace(elapsed);
    this.lastStart = now;
    if (this.isPlaying && !this.job && this.shown) {
      this.time = Math.min(this.time + this.speed * Math.min(elapsed, 2 * SLICE_SECONDS), scene.endTime);
      this.isPlaying = this.time < scene.endTime;
    }
    // A draft is always finished, so that a long drag or scrub keeps showing something.
    if (this.job && !this.job.isDraft && (this.job.field.view !== this.view || this.job.time !== this.time)) {
      this.job.field.free();
      this.job = null;
    }
    this.job = this.job || this.nextJob(gpu);
    if (!this.job) return this.isPlaying;

    const { field, time } = this.job;
    const left = momentAt(time).steps - field.step;
    const steps = Math.min(left, Math.ceil(this.slice / field.cells));
    field.advance(steps);
    this.lastWork = steps * field.cells;
    if (steps === left) this.show(field, time);
    gpu.submit();
    return true;
  }

  /**
   * A frame takes some time whatever the slice, so only a very slow one proves a slice too large.
   * @param {number} seconds How long the last slice's frame took.
   */
  learnPace(seconds) {
    const suited = (1.5 * this.lastWork * SLICE_SECONDS) / seconds;
    if (seconds > 4 * SLICE_SECONDS && this.lastWork > this.slice / 4) {
      this.slice = Math.max(suited, this.slice / 2, LEAST_SLICE);
    } else if (this.lastWork > 0) {
      // A map that plays with ease takes less than a slice, so it has to try for a finer grid.
      const hasRoom = seconds < SLICE_SECONDS / 1.5 && this.shown && this.playableCells() < 2.2 * this.shown.cells;
      const wanted = Math.max(suited, (hasRoom ? 1.05 : 1) * this.slice);
      this.slice = Math.min(wanted, 1.5 * this.slice, MOST_SLICE);
    }
    this.lastWork = 0;
  }

  playableCells() {
    return this.isPlaying ? (0.5 * this.slice * scene.dt) / (SLICE_SECONDS * this.speed) : Infinity;
  }

  /** The finished share of a job that is being waited for; otherwise 1. */
  progress() {
    const { job } = this;
    const steps = job ? momentAt(job.time).steps : 0;
    const isLong = job && steps * job.field.cells > 4 * SLICES_FOR_A_DRAFT * this.slice;
    return isLong && job.field !== this.shown && (job.isDraft || this.isPlaying) ? job.field.step / steps : 1;
  }

  /** The finished share of a finer picture of what is on show, or null if none is being made. */
  sharpening() {
    const { job } = this;
    if (!job || job.isDraft || this.isPlaying) return null;
    const done = job.field.step / Math.max(momentAt(job.time).steps, 1);
    return (job.field.cells * (0.25 + 0.75 * done)) / Math.max(this.mostCells(), job.field.cells);
  }

  mostCells() {
    const samples = (scene.smooths ? 4 : 1) * Math.min(devicePixelRatio, 2) ** 2;
    const bytes = 16 * (2 * layersFor(scene.recordSize) + layersFor(scene.fixedSize));
    const finest = this.gpu ? this.gpu.longestSide / Math.max(...this.screen) : 1;
    return Math.min(Math.min(samples, finest ** 2) * this.screen[0] * this.screen[1], MOST_BYTES / bytes);
  }

  /** @param {Gpu} gpu */
  nextJob(gpu) {
    const { view, time, shown } = this;
    const steps = momentAt(time).steps;
    const most = this.mostCells();
    const within = (/** @type {number} */ cells) => Math.min(Math.max(cells, FEWEST_CELLS), most);
    // Starting a cell costs the script about as much as this many steps cost the GPU.
    const startCost = this.slice / 1e5;
    const affordable = (/** @type {number} */ slices) => (slices * this.slice) / (steps + startCost);
    const playable = this.playableCells();
    const fresh = (/** @type {number} */ cells, /** @type {boolean} */ isDraft) => {
      const scale = Math.sqrt(within(cells) / (this.screen[0] * this.screen[1]));
      const size = this.screen.map((pixels) => Math.max(1, Math.round(pixels * scale)));
      return { field: new Field(gpu, view, [size[0], size[1]]), time, isDraft };
    };
    const draft = () => fresh(Math.min(playable, affordable(SLICES_FOR_A_DRAFT)), true);

    if (!shown || shown.view !== view || shown.step > steps) return draft();
    if (!this.isPlaying && this.pictures[0].time === time) {
      const finer = 4 * shown.cells;
      return shown.cells > 0.9 * most ? null : fresh(finer > most / 2 ? most : finer, false);
    }
    const better = within(Math.min(playable, affordable(SLICES_FOR_A_STALL)));
    if (this.isPlaying && better > 2 * shown.cells) return fresh(better, false);
    const isQuick = (steps - shown.step) * shown.cells <= SLICES_FOR_A_DRAFT * this.slice;
    return isQuick || shown.cells <= 1.1 * FEWEST_CELLS ? { field: shown, time, isDraft: true } : draft();
  }

  /**
   * @param {Field} field
   * @param {number} time
   */
  show(field, time) {
    if (this.shown && this.shown !== field) this.shown.free();
    this.shown = field;
    this.job = null;
    const picture = field.picture(time, this.canvases.filter((one) => !this.pictures.some(({ canvas }) => canvas === one))[0]);
    const cell = (/** @type {Picture} */ { view, canvas }) => view.span[0] / canvas.width;
    // After a pan or a zoom, the finest earlier picture still shows part of the view best.
    const finer = this.pictures.filter((old) => old.time === time && cell(old) < 0.7 * cell(picture));
    this.pictures = [picture, ...(field.cells > 0.9 * this.mostCells() ? [] : finer.slice(-1))];
  }
}
