// What app/page/page.cpp prints ahead of the scripts, which then share one scope.

type Pair = [number, number];

/** Printed from a graph. It reads `x`, and then writes `y`. */
type Printed = (x: ArrayLike<number>, y: Float64Array) => void;

declare const scene: {
  /** Along the view's own axes, as are all places. */
  centre: Pair;
  span: Pair;
  /** The cosine and sine of the angle from the plane's axes to those. */
  rotation: Pair;
  /** The width and height of one of the scene's own cells. */
  cell: Pair;
  /** An axis's values are rounded as if they were at least this large. */
  leastMagnitude: Pair;
  /** Turns an axis's value into the unit that is shown. */
  shownPerUnit: Pair;
  /** Whether the step suits any view, and not just one near the scene's. */
  roams: boolean;
  /** Whether a picture at rest gets four pendulums for each pixel. */
  smooths: boolean;
  /** Its still picture is then deeper than any that floats can give. */
  isShore: boolean;
  time: number;
  endTime: number;
  dt: number;

  /** How many of a cell's numbers are stepped, and how many more never change. */
  recordSize: number;
  fixedSize: number;
  /** From a start to all of those. */
  startCell: Printed;
  /** The step shader's shared numbers that follow its clock. */
  constants: number[];
  /** The paint shader's, with its clock at 0 and the scene's own cells. */
  paintInputs: number[];
  /** Where the logarithm of the gap that fading goes by is among them. */
  logGapAt: number;

  /** How many numbers a lone pendulum has. A step's length and the time follow them. */
  swingSize: number;
  /** From a start to 1 if a pendulum can exist there, and then its numbers. */
  startSwing: Printed;
  stepSwing: Printed;
  /** From those numbers to x and y of both ends, and the size, of each shape. */
  figure: Printed;
  /** Each one's kind: 0 for a point, 1 for a trail, 2 for a rod and 3 for a spring. */
  shapes: number[];
  figureKind: "arms" | "drawing" | "portrait";
};

/** A rectangle of the map. It is never changed, so views are compared by identity. */
interface View {
  readonly centre: Pair;
  readonly span: Pair;
}

interface Picture {
  readonly canvas: HTMLCanvasElement | HTMLImageElement;
  readonly view: View;
  readonly time: number;
}
