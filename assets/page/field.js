// A grid of pendulums that stays on the GPU. Its first row is the lowest.

/** Some drivers silently end longer loops. */
const MOST_STEPS_A_PASS = 4096;

/**
 * A time as whole steps and the seconds left over.
 * @param {number} time
 */
function momentAt(time) {
  const steps = Math.floor(time / scene.dt + 1e-6);
  const rest = time - steps * scene.dt;
  return { steps, rest: rest > 1e-6 * scene.dt ? rest : 0 };
}

/**
 * @param {View} view
 * @param {Pair} share Across and up the view, from 0 to 1.
 * @returns {Pair}
 */
function placeIn({ centre, span }, share) {
  return [centre[0] + (share[0] - 0.5) * span[0], centre[1] + (share[1] - 0.5) * span[1]];
}

/**
 * The reverse.
 * @param {View} view
 * @param {Pair} place
 * @returns {Pair}
 */
function shareOf({ centre, span }, place) {
  return [0.5 + (place[0] - centre[0]) / span[0], 0.5 + (place[1] - centre[1]) / span[1]];
}

/**
 * The values of the two axis variables at a place.
 * @param {Pair} place
 * @param {number} way −1 for the reverse.
 * @returns {Pair}
 */
function startAt([x, y], way = 1) {
  const [cos, sin] = scene.rotation;
  return [cos * x - way * sin * y, way * sin * x + cos * y];
}

class Field {
  /**
   * @param {Gpu} gpu
   * @param {View} view
   * @param {Pair} size
   */
  constructor(gpu, view, size) {
    this.gpu = gpu;
    this.view = view;
    this.size = size;
    this.cells = size[0] * size[1];
    this.step = 0;

    const layers = layersFor(scene.recordSize);
    const fixedLayers = layersFor(scene.fixedSize);
    const layerLength = 4 * this.cells;
    const numbers = new Float32Array(layerLength * (layers + fixedLayers));
    const start = new Float64Array(scene.recordSize + scene.fixedSize);
    const offsets = Array.from(start, (_, i) => {
      const slot = i < scene.recordSize ? i : 4 * layers + i - scene.recordSize;
      return layerLength * (slot >> 2) + (slot & 3);
    });
    for (let cell = 0; cell < this.cells; ++cell) {
      const row = Math.floor(cell / size[0]);
      scene.startCell(startAt(placeIn(view, [((cell % size[0]) + 0.5) / size[0], (row + 0.5) / size[1]])), start);
      for (let i = 0; i < start.length; ++i) numbers[offsets[i] + 4 * cell] = start[i];
    }
    this.records = gpu.makePlanes(size, layers, numbers, true);
    this.spare = gpu.makePlanes(size, layers, null, true);
    this.fixed = fixedLayers > 0 ? [gpu.makePlanes(size, fixedLayers, numbers.subarray(layerLength * layers), false)] : [];
  }

  free() {
    for (const planes of [this.records, this.spare, ...this.fixed]) this.gpu.free(planes);
  }

  /**
   * Steps the records into the spare planes.
   * @param {number} seconds Of each step.
   * @param {number} count
   */
  pass(seconds, count) {
    const shared = [seconds, scene.dt, this.step, 0, 0, ...scene.constants];
    this.gpu.stepping.forEach((program, i) => {
      this.gpu.run(program, this.size, [this.records, ...this.fixed], this.spare.framebuffers[i], shared, count);
    });
  }

  /** @param {number} count */
  advance(count) {
    for (let left = count; left > 0; left -= MOST_STEPS_A_PASS) {
      const steps = Math.min(left, MOST_STEPS_A_PASS);
      this.pass(scene.dt, steps);
      this.step += steps;
      [this.records, this.spare] = [this.spare, this.records];
    }
  }

  /**
   * The planes at a time within the next step. The records themselves stay on whole steps.
   * @param {number} time
   */
  settled(time) {
    const { rest } = momentAt(time);
    if (rest > 0) this.pass(rest, 1);
    return rest > 0 ? this.spare : this.records;
  }

  /**
   * @param {number} time As for settled().
   * @param {HTMLCanvasElement} canvas To draw it on.
   * @returns {Picture}
   */
  picture(time, canvas) {
    const gpu = this.gpu;
    const sources = [this.settled(time), ...this.fixed];
    const shared = scene.paintInputs.slice();
    shared.splice(1, 4, time, scene.dt, this.step, momentAt(time).rest);
    // Fading goes by the view's shorter side.
    const side = (/** @type {Pair} */ span) => Math.min(span[0] / scene.cell[0], span[1] / scene.cell[1]);
    shared[scene.logGapAt] += Math.log(side(this.view.span) / side(scene.span));
    for (const one of [canvas, gpu.canvas]) resize(one, this.size);
    gpu.run(gpu.painting, this.size, [sources[0], sources[sources.length - 1]], null, shared, 1);
    /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).drawImage(gpu.canvas, 0, 0);
    return { canvas, view: this.view, time };
  }
}
