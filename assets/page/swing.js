// The pendulum of one pixel: its run, in double precision, and its drawing.

const [POINT, TRAIL, ROD, SPRING] = [0, 1, 2, 3];
const SHAPE_NUMBERS = 5;
const MOST_POSES = 6000;
const MOST_SWING_STEPS = 24000;
const BOB_COLOURS = ["#5cc8ff", "#ffb347", "#7ee08a", "#ff7b8a"];

class Swing {
  /** @param {Pair} place */
  constructor(place) {
    this.place = place;
    const start = new Float64Array(scene.swingSize + 3);
    scene.startSwing(startAt(place), start);
    this.exists = start[0] > 0;
    this.numbers = start.subarray(1);
    // A shore's time is far longer than anyone would watch.
    this.endTime = Math.min(scene.endTime, MOST_SWING_STEPS * scene.dt);
    this.mostSpeed = this.endTime < scene.endTime ? this.endTime / 120 : Infinity;
    this.stride = Math.ceil(this.endTime / scene.dt / MOST_POSES);
    this.step = 0;
    this.drawn = "";
    /** @type {Float64Array[]} The figure after every `stride` steps. */
    this.poses = [];
    /** The least x and y, and then the greatest. */
    this.bounds = [Infinity, Infinity, -Infinity, -Infinity];
  }

  /** Follows it for a few milliseconds, and says whether there is more to do. */
  work() {
    const deadline = performance.now() + 8;
    const { numbers } = this;
    for (; this.exists && (this.step - this.stride) * scene.dt < this.endTime; ++this.step) {
      if (this.step % 64 === 0 && performance.now() > deadline) return true;
      numbers[scene.swingSize] = scene.dt;
      numbers[scene.swingSize + 1] = this.step * scene.dt;
      if (this.step % this.stride === 0) this.keepPose();
      scene.stepSwing(numbers, numbers);
    }
    return false;
  }

  keepPose() {
    const pose = new Float64Array(SHAPE_NUMBERS * scene.shapes.length);
    scene.figure(this.numbers, pose);
    this.poses.push(pose);
    const { bounds } = this;
    pose.forEach((value, i) => {
      const axis = (i % SHAPE_NUMBERS) % 2;
      if (i % SHAPE_NUMBERS === 4 || !Number.isFinite(value)) return;
      // Arms get room to swing right round their pivot.
      const reach = scene.figureKind === "arms" && axis === 0 ? Math.hypot(value, pose[i + 1]) : 0;
      for (const side of reach > 0 ? [0, 1] : [axis]) {
        bounds[side] = Math.min(bounds[side], reach > 0 ? -reach : value);
        bounds[side + 2] = Math.max(bounds[side + 2], reach > 0 ? reach : value);
      }
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen Of a square canvas.
   * @param {number} time
   */
  draw(pen, time) {
    const side = pen.canvas.width;
    const now = Math.round(time / scene.dt / this.stride);
    const wanted = String([side, now, this.poses.length]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    pen.clearRect(0, 0, side, side);
    if (now >= this.poses.length) return;
    const [left, bottom, right, top] = this.bounds;
    const widest = Math.max(right - left, top - bottom) || 1;
    const spans = scene.figureKind === "portrait" ? [right - left || 1, top - bottom || 1] : [widest, widest];
    /** @type {(pose: Float64Array, at: number) => Pair} */
    const pixel = (pose, at) => [
      side * (0.5 + (0.86 * (pose[at] - (left + right) / 2)) / spans[0]),
      side * (0.5 - (0.86 * (pose[at + 1] - (bottom + top) / 2)) / spans[1]),
    ];
    pen.lineCap = pen.lineJoin = "round";
    const traced = scene.shapes.includes(TRAIL) ? TRAIL : POINT;
    scene.shapes.forEach((kind, i) => {
      if (kind !== traced || (kind === POINT && i !== scene.shapes.lastIndexOf(POINT))) return;
      const trail = this.poses.slice(0, now + 1).map((pose) => pixel(pose, SHAPE_NUMBERS * i));
      drawLine(pen, trail, "#ffb34760", 1);
      drawLine(pen, trail.slice(-Math.ceil(this.poses.length / 16)), "#ffb347", side / 150);
    });
    drawShapes(pen, this.poses[now], pixel);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Float64Array} pose
 * @param {(pose: Float64Array, at: number) => Pair} pixel
 */
function drawShapes(pen, pose, pixel) {
  const unit = pen.canvas.width / 100;
  scene.shapes.forEach((kind, i) => {
    const [from, to] = [pixel(pose, SHAPE_NUMBERS * i), pixel(pose, SHAPE_NUMBERS * i + 2)];
    if (kind === ROD) drawLine(pen, [from, to], "#e4e8ef", 1.2 * unit);
    if (kind === SPRING) drawLine(pen, zigzag(from, to, 2 * unit), "#e4e8ef", 0.6 * unit);
  });
  let bobs = 0;
  scene.shapes.forEach((kind, i) => {
    if (kind !== POINT) return;
    pen.beginPath();
    const radius = 3.2 * unit * Math.min(Math.max(pose[SHAPE_NUMBERS * i + 4], 0), 20);
    pen.arc(...pixel(pose, SHAPE_NUMBERS * i), radius, 0, 2 * Math.PI);
    pen.fillStyle = BOB_COLOURS[bobs++ % BOB_COLOURS.length];
    pen.fill();
  });
}

/**
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} reach
 * @returns {Pair[]}
 */
function zigzag(from, to, reach) {
  const corners = 16;
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  return Array.from({ length: corners + 1 }, (_, i) => {
    const out = i > 1 && i < corners - 1 ? ((-1) ** i * reach) / Math.hypot(x, y) : 0;
    return [from[0] + (x * i) / corners - y * out, from[1] + (y * i) / corners + x * out];
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Pair[]} points
 * @param {string} colour
 * @param {number} width
 */
function drawLine(pen, points, colour, width) {
  pen.beginPath();
  points.forEach(([x, y], i) => {
    // In a portrait, an angle leaves at one side and comes back at the other.
    const leap = i > 0 ? Math.hypot(x - points[i - 1][0], y - points[i - 1][1]) : 0;
    if (scene.figureKind === "portrait" && leap > 0.7 * pen.canvas.width) pen.moveTo(x, y);
    else pen.lineTo(x, y);
  });
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
