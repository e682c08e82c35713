// The fragment shader that steps the default double pendulum by RK4, just as swingmap prints it
// from core/physics. Start reading at take_step(). Only the first stage's sines are found from
// nothing; the others turn those through a small angle. build/write_shaders makes it afresh.
#version 330 core
#define OUTPUTS 1
#define FIRST_LAYER 0
#define EACH_OUTPUT(action) action(0)
#define DOUBLE 0
#define DOUBLES 0
#define LANES 1
#define PORTS 1
#define INPUTS 4
#define SHARED 15
#define RESULTS 4
#define TARGET 0
#define STEPS 1
#define RETIRES 0
#define ADAPTS 0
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

uniform sampler2DArray port0;

void load(int lane, ivec2 cell) {
  vec2 position0 = position_in(0, cell);
  ivec2 at0 = ivec2(floor(position0));
  lane_of(record[0], lane) = scalar(number_in(port0, nearest(0, at0 + ivec2(0, 0)), 0));
  lane_of(record[1], lane) = scalar(number_in(port0, nearest(0, at0 + ivec2(0, 0)), 1));
  lane_of(record[2], lane) = scalar(number_in(port0, nearest(0, at0 + ivec2(0, 0)), 2));
  lane_of(record[3], lane) = scalar(number_in(port0, nearest(0, at0 + ivec2(0, 0)), 3));
}

real h;
real constant1;
real constant2;
real constant3;
real constant4;
real constant5;
real half_h;
real sixth_h;
real v153;
real v155;
real v161;
real v367;
real v368;
real v372;
real v379;
real v484;

void set_up() {
  h = real(shared_numbers[0]);
  constant1 = real(shared_numbers[5]);
  constant2 = real(shared_numbers[6]);
  constant3 = real(shared_numbers[7]);
  constant4 = real(shared_numbers[8]);
  constant5 = real(shared_numbers[9]);
  half_h = real(0.5) * h;
  sixth_h = quotient(h, real(6.0));
  v153 = half_h * half_h;
  v155 = quotient(v153, real(-2.0));
  v161 = quotient((v153 * half_h), real(-6.0));
  v367 = h * h;
  v368 = quotient(v367, real(-2.0));
  v372 = quotient(((v368 * h) * h), real(-12.0));
  v379 = quotient((v367 * h), real(-6.0));
  v484 = h * sixth_h;
}

void take_step() {
  real state_theta1 = record[0];
  real state_omega1 = record[1];
  real state_theta2 = record[2];
  real state_omega2 = record[3];

  // Stage 1: the slopes k1 at the start of the step.
  real v20 = state_theta1 * state_theta1;
  real v23 = (real(1.0190338e-08) * v20) + real(-3.0954725e-06);
  real v29 = (((v23 * v20) + real(0.00052081794)) * v20) + real(-0.04166665);
  real v37 = (real(9.0593865e-08) * v20) + real(-2.1649726e-05);
  real v43 = (((v37 * v20) + real(0.0026039984)) * v20) + real(-0.12499983);
  real v45 = (v43 * v20) + real(1.0);
  real sin1_theta1 = (state_theta1 * ((v29 * v20) + real(1.0))) * v45;
  real v72 = state_theta2 * state_theta2;
  real v74 = (real(1.0190338e-08) * v72) + real(-3.0954725e-06);
  real v78 = (((v74 * v72) + real(0.00052081794)) * v72) + real(-0.04166665);
  real v83 = (real(9.0593865e-08) * v72) + real(-2.1649726e-05);
  real v87 = (((v83 * v72) + real(0.0026039984)) * v72) + real(-0.12499983);
  real v89 = (v87 * v72) + real(1.0);
  real sin1_theta2 = (state_theta2 * ((v78 * v72) + real(1.0))) * v89;
  real cos1_theta1 = ((v45 + v45) * v45) + real(-1.0);
  real cos1_theta2 = ((v89 + v89) * v89) + real(-1.0);
  real v127 = state_omega2 * state_omega2;
  real v130 = (sin1_theta1 * cos1_theta2) - (cos1_theta1 * sin1_theta2);
  real v133 = (v127 * v130) + (constant4 * sin1_theta1);
  real v137 = (cos1_theta1 * cos1_theta2) + (sin1_theta1 * sin1_theta2);
  real v138 = state_omega1 * state_omega1;
  real v141 = (v138 * v130) - (constant5 * sin1_theta2);
  real v146 = quotient(real(1.0), (constant3 - (v137 * v137)));
  real minus_k1_omega1 = ((constant2 * v133) + (v137 * v141)) * v146;
  real k1_omega2 = ((constant1 * v141) + (v137 * v133)) * v146;

  // Stage 2: the slopes k2 half a step on, along k1.
  real v157 = (v155 * v138) + real(1.0);
  real v164 = state_omega1 * ((v161 * v138) + half_h);
  real sin2_theta1 = (sin1_theta1 * v157) + (cos1_theta1 * v164);
  real k2_theta1 = state_omega1 - (half_h * minus_k1_omega1);
  real v193 = (v155 * v127) + real(1.0);
  real v197 = state_omega2 * ((v161 * v127) + half_h);
  real sin2_theta2 = (sin1_theta2 * v193) + (cos1_theta2 * v197);
  real k2_theta2 = state_omega2 + (half_h * k1_omega2);
  real cos2_theta1 = (cos1_theta1 * v157) - (sin1_theta1 * v164);
  real cos2_theta2 = (cos1_theta2 * v193) - (sin1_theta2 * v197);
  real v237 = k2_theta2 * k2_theta2;
  real v240 = (sin2_theta1 * cos2_theta2) - (cos2_theta1 * sin2_theta2);
  real v243 = (v237 * v240) + (constant4 * sin2_theta1);
  real v247 = (cos2_theta1 * cos2_theta2) + (sin2_theta1 * sin2_theta2);
  real v248 = k2_theta1 * k2_theta1;
  real v251 = (v248 * v240) - (constant5 * sin2_theta2);
  real v256 = quotient(real(1.0), (constant3 - (v247 * v247)));
  real minus_k2_omega1 = ((constant2 * v243) + (v247 * v251)) * v256;
  real k2_omega2 = ((constant1 * v251) + (v247 * v243)) * v256;

  // Stage 3: the slopes k3 half a step on, along k2.
  real v264 = (v155 * v248) + real(1.0);
  real v268 = k2_theta1 * ((v161 * v248) + half_h);
  real sin3_theta1 = (sin1_theta1 * v264) + (cos1_theta1 * v268);
  real k3_theta1 = state_omega1 - (half_h * minus_k2_omega1);
  real v297 = (v155 * v237) + real(1.0);
  real v301 = k2_theta2 * ((v161 * v237) + half_h);
  real sin3_theta2 = (sin1_theta2 * v297) + (cos1_theta2 * v301);
  real k3_theta2 = state_omega2 + (half_h * k2_omega2);
  real cos3_theta1 = (cos1_theta1 * v264) - (sin1_theta1 * v268);
  real cos3_theta2 = (cos1_theta2 * v297) - (sin1_theta2 * v301);
  real v341 = k3_theta2 * k3_theta2;
  real v344 = (sin3_theta1 * cos3_theta2) - (cos3_theta1 * sin3_theta2);
  real v347 = (v341 * v344) + (constant4 * sin3_theta1);
  real v351 = (cos3_theta1 * cos3_theta2) + (sin3_theta1 * sin3_theta2);
  real v352 = k3_theta1 * k3_theta1;
  real v355 = (v352 * v344) - (constant5 * sin3_theta2);
  real v360 = quotient(real(1.0), (constant3 - (v351 * v351)));
  real minus_k3_omega1 = ((constant2 * v347) + (v351 * v355)) * v360;
  real k3_omega2 = ((constant1 * v355) + (v351 * v347)) * v360;

  // Stage 4: the slopes k4 a whole step on, along k3.
  real v376 = (((v372 * v352) + v368) * v352) + real(1.0);
  real v382 = k3_theta1 * ((v379 * v352) + h);
  real sin4_theta1 = (sin1_theta1 * v376) + (cos1_theta1 * v382);
  real k4_theta1 = state_omega1 - (h * minus_k3_omega1);
  real v413 = (((v372 * v341) + v368) * v341) + real(1.0);
  real v417 = k3_theta2 * ((v379 * v341) + h);
  real sin4_theta2 = (sin1_theta2 * v413) + (cos1_theta2 * v417);
  real k4_theta2 = state_omega2 + (h * k3_omega2);
  real cos4_theta1 = (cos1_theta1 * v376) - (sin1_theta1 * v382);
  real cos4_theta2 = (cos1_theta2 * v413) - (sin1_theta2 * v417);
  real v460 = (sin4_theta1 * cos4_theta2) - (cos4_theta1 * sin4_theta2);
  real v463 = ((k4_theta2 * k4_theta2) * v460) + (constant4 * sin4_theta1);
  real v467 = (cos4_theta1 * cos4_theta2) + (sin4_theta1 * sin4_theta2);
  real v471 = ((k4_theta1 * k4_theta1) * v460) - (constant5 * sin4_theta2);
  real v476 = quotient(real(1.0), (constant3 - (v467 * v467)));
  real minus_k4_omega1 = ((constant2 * v463) + (v467 * v471)) * v476;
  real k4_omega2 = ((constant1 * v471) + (v467 * v463)) * v476;

  // The step: h (k1 + 2 k2 + 2 k3 + k4) / 6.
  real v485 = minus_k2_omega1 + minus_k3_omega1;
  real v486 = minus_k1_omega1 + v485;
  real next_theta1 = state_theta1 + ((h * state_omega1) - (v484 * v486));
  real v492 = sixth_h * ((v486 + v485) + minus_k4_omega1);
  real next_omega1 = state_omega1 - v492;
  real v495 = k2_omega2 + k3_omega2;
  real v496 = k1_omega2 + v495;
  real next_theta2 = state_theta2 + ((h * state_omega2) + (v484 * v496));
  real next_omega2 = state_omega2 + (sixth_h * ((v496 + v495) + k4_omega2));
  real v506 = roundEven((next_theta1 * real(0.15915494))) * real(6.2831855);
  real v507 = next_theta1 - v506;
  real v510 = roundEven((next_theta2 * real(0.15915494))) * real(6.2831855);
  real v511 = next_theta2 - v510;
  record[0] = v507;
  record[1] = next_omega1;
  record[2] = v511;
  record[3] = next_omega2;
}

// load(), set_up() and take_step() are printed from the formula and inserted before this file.

#if TARGET == PAIRS
#define texel uvec4
const int layer_count = (RESULTS + 1) / 2;
#else
#define texel vec4
const int layer_count = (RESULTS + 3) / 4;
#endif

// `cell` is counted from the area's corner.
void compute_cell(ivec2 cell) {
  for (int lane = 0; lane < LANES; ++lane) load(lane, cell + ivec2(0, lane * lane_rows));
  set_up();
#if STEPS
  for (step_index = 0; step_index < step_count; ++step_index) {
#if RETIRES
    bool is_busy = lane_of(record[RESULTS - 1], 0) > 0.0 || lane_of(record[RESULTS - 1], LANES - 1) > 0.0;
    if (may_end_early && !is_busy) break;
#endif
#if ADAPTS
    if (may_end_early && record[RESULTS - 1] > shared_numbers[0]) break;
#endif
    take_step();
  }
#else
  take_step();
#endif
}

// The last layer's spare places repeat the last number.
scalar result(int lane, int place) { return lane_of(record[min(place, RESULTS - 1)], lane); }

texel result_texel(int lane, int layer) {
#if TARGET == COLOURS
  int colour = int(result(lane, 0));
  return vec4(colour & 255, colour >> 8 & 255, colour >> 16 & 255, 255) / 255.0;
#elif TARGET == PAIRS
  return texel(unpackDouble2x32(result(lane, 2 * layer)), unpackDouble2x32(result(lane, 2 * layer + 1)));
#else
  return texel(result(lane, 4 * layer), result(lane, 4 * layer + 1), result(lane, 4 * layer + 2),
               result(lane, 4 * layer + 3));
#endif
}

// A pass into a framebuffer's layers. A second lane's results go to further layers.

layout(location = 0) out texel results[OUTPUTS];

void main() {
  compute_cell(ivec2(gl_FragCoord.xy) - area.xy);
  // GLSL ES lets only constants index the outputs.
#define WRITE(i) results[i] = result_texel(i / layer_count, FIRST_LAYER + i % layer_count);
  EACH_OUTPUT(WRITE)
}
