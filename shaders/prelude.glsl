// Comes first in every shader. app/gl/shader_source.cpp prints the rest from a formula, and defines:
//   DOUBLE   1 for arithmetic in double precision
//   DOUBLES  1 if anything at all is in double precision
//   LANES    cells computed together by one invocation, 1 or 2
//   PORTS    planes that are read
//   INPUTS   numbers that are read for each cell
//   SHARED   numbers that are the same for all
//   RESULTS  numbers that are written for each cell
//   TARGET   their format: FLOATS, PAIRS or COLOURS
//   STEPS    1 if the results are fed back, as the first inputs
//   RETIRES  1 if nothing changes once the last result has stopped being positive
//   ADAPTS   1 if nothing changes either once it is beyond the first shared number
//   OUTPUTS  layers that are written, for all lanes together
//   FIRST_LAYER          the first of those
//   EACH_OUTPUT(action)  action(0), action(1) and so on, for each of them

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
#endif

#define FLOATS 0
#define PAIRS 1  // Doubles travel as pairs of integers, since no texture holds them.
#define COLOURS 2

#if DOUBLE
#define scalar double
#define pair dvec2
#else
#define scalar float
#define pair vec2
#endif

#if LANES == 1
#define real scalar
#define lane_of(value, lane) value
#else
#define real pair
#define lane_of(value, lane) value[lane]
#endif

// Drivers compare as if there were no NaN. Only fixed steps can let them: elsewhere NaN marks a
// failed attempt, or a pendulum that has blown up or can't exist, so the bits are tested.
real if_positive(real test, real then, real otherwise) {
#if LANES > 1
  return mix(otherwise, then, greaterThan(test, real(0.0)));
#elif STEPS && !ADAPTS
  return test > 0.0 ? then : otherwise;
#elif DOUBLE
  return unpackDouble2x32(test).y - 1u < 0x7ff00000u ? then : otherwise;
#else
  return floatBitsToUint(test) - 1u < 0x7f800000u ? then : otherwise;
#endif
}

// The built-in min() and max() would drop a NaN, and so hide a failure. These keep one in `b`.
#if DOUBLE
bool is_lost(scalar x) { return (unpackDouble2x32(x).y & 0x7fffffffu) > 0x7ff00000u; }
#else
bool is_lost(scalar x) { return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u; }
#endif
scalar least(scalar a, scalar b) { return is_lost(b) ? b : min(a, b); }
scalar greatest(scalar a, scalar b) { return is_lost(b) ? b : max(a, b); }
#if LANES > 1
real least(real a, real b) { return real(least(a.x, b.x), least(a.y, b.y)); }
real greatest(real a, real b) { return real(greatest(a.x, b.x), greatest(a.y, b.y)); }
#endif

// GLSL promises doubles only a float's precision, and AMD's roots have no more. Two of Newton's
// steps make that good. A result that was already right to its last bit or so is left as it is.
#if DOUBLE
real refined(real y, real miss, real size, real better) {
  return abs(miss) > 5e-16LF * abs(size) + 1e-300LF ? better : y;
}

real root(real x) {
  real y = sqrt(x);
  precise real miss = fma(-y, y, x);
  real slope = 0.5LF / y;
  precise real better = fma(miss, slope, y);
  return refined(y, miss, x, fma(fma(-better, better, x), slope, better));
}

real quotient(real a, real b) {
  real y = a / b;
  precise real miss = fma(-b, y, a);
  real slope = 1.0LF / b;
  precise real better = fma(miss, slope, y);
  return refined(y, miss, a, fma(fma(-b, better, a), slope, better));
}
#else
#define root sqrt
#define quotient(a, b) ((a) / (b))
#endif

// These go by a number's bits, since the built-in functions need not be exact.
#if DOUBLE
scalar two_to(scalar power) { return packDouble2x32(uvec2(0u, uint(int(power) + 1023) << 20)); }
scalar exponent_of(scalar x) { return scalar(int(unpackDouble2x32(x).y >> 20 & 2047u) - 1023); }
#else
scalar two_to(scalar power) { return intBitsToFloat((int(power) + 127) << 23); }
scalar exponent_of(scalar x) { return scalar((floatBitsToInt(x) >> 23 & 255) - 127); }
#endif
#if LANES > 1
real two_to(real power) { return real(two_to(power.x), two_to(power.y)); }
real exponent_of(real x) { return real(exponent_of(x.x), exponent_of(x.y)); }
#endif

uniform ivec4 area;      // Its corner in the target, and its size.
uniform int lane_rows;   // How far below the first lane's cell the second's lies.
uniform int step_count;
uniform bool may_end_early;  // Otherwise a pass takes as long as it ever can, and so can be timed.
uniform scalar shared_numbers[SHARED];
uniform vec4 mappings[PORTS];  // The position for the area's first cell, and from cell to cell.
uniform ivec4 bounds[PORTS];   // The corner and size of what may be read.
uniform sampler2D table;       // 256 entries to a row.

int step_index;
real inputs[INPUTS];
real record[RESULTS];

vec2 position_in(int port, ivec2 cell) { return mappings[port].xy + mappings[port].zw * vec2(cell); }

// What lies beyond a port's bounds. Each gives a texel.
ivec2 nearest(int port, ivec2 at) { return bounds[port].xy + clamp(at, ivec2(0), bounds[port].zw - 1); }
ivec2 wrapped(int port, ivec2 at) { return bounds[port].xy + (at + bounds[port].zw) % bounds[port].zw; }
bool is_inside(int port, ivec2 at) { return nearest(port, at) == bounds[port].xy + at; }

// In a float state map each texel is one pendulum's (theta1, omega1, theta2, omega2).
float number_in(sampler2DArray planes, ivec2 at, int place) {
  return texelFetch(planes, ivec3(at, place / 4), 0)[place % 4];
}

float number_in(sampler2D colours, ivec2 at, int place) {
  return dot(roundEven(texelFetch(colours, at, 0).rgb * 255.0), vec3(1.0, 256.0, 65536.0));
}

// A page's table is a picture, whose colours are the entries.
real look_up(real index) {
  int entry = clamp(int(lane_of(index, 0)), 0, 256 * textureSize(table, 0).y - 1);
  ivec2 at = ivec2(entry & 255, entry >> 8);
#ifdef GL_ES
  return real(number_in(table, at, 0));
#else
  return real(texelFetch(table, at, 0).x);
#endif
}

#if DOUBLES
double number_in(usampler2DArray planes, ivec2 at, int place) {
  uvec4 words = texelFetch(planes, ivec3(at, place / 2), 0);
  return packDouble2x32(place % 2 == 0 ? words.xy : words.zw);
}
#endif
