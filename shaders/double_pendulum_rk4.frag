// The fragment shader that steps the default double pendulum by RK4, just as swingmap prints it
// from core/physics. Start reading at take_step(). Only the first stage's sines are found from
// nothing; the others turn those through a small angle. build/write_shaders makes it afresh.
#version 330 core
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
//   EACH_OUTPUT(action)  action(0), action(1) and so on, for each lane's layers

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

// In a float state map each texel is one pendulum's (θ1, ω1, θ2, ω2).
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
real v150;
real v151;
real v153;
real v159;
real v365;
real v366;
real v370;
real v377;
real v483;
real v484;

void set_up() {
  h = real(shared_numbers[0]);
  constant1 = real(shared_numbers[5]);
  constant2 = real(shared_numbers[6]);
  constant3 = real(shared_numbers[7]);
  constant4 = real(shared_numbers[8]);
  constant5 = real(shared_numbers[9]);
  v150 = real(0.5) * h;
  v151 = v150 * v150;
  v153 = v151 / real(-2.0);
  v159 = (v151 * v150) / real(-6.0);
  v365 = h * h;
  v366 = v365 / real(-2.0);
  v370 = ((v366 * h) * h) / real(-12.0);
  v377 = (v365 * h) / real(-6.0);
  v483 = h / real(6.0);
  v484 = h * v483;
}

void take_step() {
  real state_theta1 = record[0];
  real state_omega1 = record[1];
  real state_theta2 = record[2];
  real state_omega2 = record[3];

  // Stage 1: the slopes k1 at the start of the step.
  real v16 = state_theta1 * state_theta1;
  real v19 = (real(1.0190338e-08) * v16) + real(-3.0954725e-06);
  real v25 = (((v19 * v16) + real(0.00052081794)) * v16) + real(-0.04166665);
  real v33 = (real(9.0593865e-08) * v16) + real(-2.1649726e-05);
  real v39 = (((v33 * v16) + real(0.0026039984)) * v16) + real(-0.12499983);
  real v41 = (v39 * v16) + real(1.0);
  real sin1_theta1 = (state_theta1 * ((v25 * v16) + real(1.0))) * v41;
  real v68 = state_theta2 * state_theta2;
  real v70 = (real(1.0190338e-08) * v68) + real(-3.0954725e-06);
  real v74 = (((v70 * v68) + real(0.00052081794)) * v68) + real(-0.04166665);
  real v79 = (real(9.0593865e-08) * v68) + real(-2.1649726e-05);
  real v83 = (((v79 * v68) + real(0.0026039984)) * v68) + real(-0.12499983);
  real v85 = (v83 * v68) + real(1.0);
  real sin1_theta2 = (state_theta2 * ((v74 * v68) + real(1.0))) * v85;
  real cos1_theta1 = ((v41 + v41) * v41) + real(-1.0);
  real cos1_theta2 = ((v85 + v85) * v85) + real(-1.0);
  real v123 = state_omega2 * state_omega2;
  real v126 = (sin1_theta1 * cos1_theta2) - (cos1_theta1 * sin1_theta2);
  real v129 = (v123 * v126) + (constant4 * sin1_theta1);
  real v133 = (cos1_theta1 * cos1_theta2) + (sin1_theta1 * sin1_theta2);
  real v134 = state_omega1 * state_omega1;
  real v137 = (v134 * v126) - (constant5 * sin1_theta2);
  real v142 = real(1.0) / (constant3 - (v133 * v133));
  real v143 = ((constant2 * v129) + (v133 * v137)) * v142;
  real k1_omega2 = ((constant1 * v137) + (v133 * v129)) * v142;

  // Stage 2: the slopes k2 half a step on, along k1.
  real v155 = (v153 * v134) + real(1.0);
  real v162 = state_omega1 * ((v159 * v134) + v150);
  real sin2_theta1 = (sin1_theta1 * v155) + (cos1_theta1 * v162);
  real k2_theta1 = state_omega1 - (v150 * v143);
  real v191 = (v153 * v123) + real(1.0);
  real v195 = state_omega2 * ((v159 * v123) + v150);
  real sin2_theta2 = (sin1_theta2 * v191) + (cos1_theta2 * v195);
  real k2_theta2 = state_omega2 + (v150 * k1_omega2);
  real cos2_theta1 = (cos1_theta1 * v155) - (sin1_theta1 * v162);
  real cos2_theta2 = (cos1_theta2 * v191) - (sin1_theta2 * v195);
  real v235 = k2_theta2 * k2_theta2;
  real v238 = (sin2_theta1 * cos2_theta2) - (cos2_theta1 * sin2_theta2);
  real v241 = (v235 * v238) + (constant4 * sin2_theta1);
  real v245 = (cos2_theta1 * cos2_theta2) + (sin2_theta1 * sin2_theta2);
  real v246 = k2_theta1 * k2_theta1;
  real v249 = (v246 * v238) - (constant5 * sin2_theta2);
  real v254 = real(1.0) / (constant3 - (v245 * v245));
  real v255 = ((constant2 * v241) + (v245 * v249)) * v254;
  real k2_omega2 = ((constant1 * v249) + (v245 * v241)) * v254;

  // Stage 3: the slopes k3 half a step on, along k2.
  real v262 = (v153 * v246) + real(1.0);
  real v266 = k2_theta1 * ((v159 * v246) + v150);
  real sin3_theta1 = (sin1_theta1 * v262) + (cos1_theta1 * v266);
  real k3_theta1 = state_omega1 - (v150 * v255);
  real v295 = (v153 * v235) + real(1.0);
  real v299 = k2_theta2 * ((v159 * v235) + v150);
  real sin3_theta2 = (sin1_theta2 * v295) + (cos1_theta2 * v299);
  real k3_theta2 = state_omega2 + (v150 * k2_omega2);
  real cos3_theta1 = (cos1_theta1 * v262) - (sin1_theta1 * v266);
  real cos3_theta2 = (cos1_theta2 * v295) - (sin1_theta2 * v299);
  real v339 = k3_theta2 * k3_theta2;
  real v342 = (sin3_theta1 * cos3_theta2) - (cos3_theta1 * sin3_theta2);
  real v345 = (v339 * v342) + (constant4 * sin3_theta1);
  real v349 = (cos3_theta1 * cos3_theta2) + (sin3_theta1 * sin3_theta2);
  real v350 = k3_theta1 * k3_theta1;
  real v353 = (v350 * v342) - (constant5 * sin3_theta2);
  real v358 = real(1.0) / (constant3 - (v349 * v349));
  real v359 = ((constant2 * v345) + (v349 * v353)) * v358;
  real k3_omega2 = ((constant1 * v353) + (v349 * v345)) * v358;

  // Stage 4: the slopes k4 a whole step on, along k3.
  real v374 = (((v370 * v350) + v366) * v350) + real(1.0);
  real v380 = k3_theta1 * ((v377 * v350) + h);
  real sin4_theta1 = (sin1_theta1 * v374) + (cos1_theta1 * v380);
  real k4_theta1 = state_omega1 - (h * v359);
  real v411 = (((v370 * v339) + v366) * v339) + real(1.0);
  real v415 = k3_theta2 * ((v377 * v339) + h);
  real sin4_theta2 = (sin1_theta2 * v411) + (cos1_theta2 * v415);
  real k4_theta2 = state_omega2 + (h * k3_omega2);
  real cos4_theta1 = (cos1_theta1 * v374) - (sin1_theta1 * v380);
  real cos4_theta2 = (cos1_theta2 * v411) - (sin1_theta2 * v415);
  real v458 = (sin4_theta1 * cos4_theta2) - (cos4_theta1 * sin4_theta2);
  real v461 = ((k4_theta2 * k4_theta2) * v458) + (constant4 * sin4_theta1);
  real v465 = (cos4_theta1 * cos4_theta2) + (sin4_theta1 * sin4_theta2);
  real v469 = ((k4_theta1 * k4_theta1) * v458) - (constant5 * sin4_theta2);
  real v474 = real(1.0) / (constant3 - (v465 * v465));
  real v475 = ((constant2 * v461) + (v465 * v469)) * v474;
  real k4_omega2 = ((constant1 * v469) + (v465 * v461)) * v474;

  // The step: h (k1 + 2 k2 + 2 k3 + k4) / 6.
  real v485 = v255 + v359;
  real v486 = v143 + v485;
  real next_theta1 = state_theta1 + ((h * state_omega1) - (v484 * v486));
  real next_omega1 = state_omega1 - (v483 * ((v486 + v485) + v475));
  real v495 = k2_omega2 + k3_omega2;
  real v496 = k1_omega2 + v495;
  real next_theta2 = state_theta2 + ((h * state_omega2) + (v484 * v496));
  real next_omega2 = state_omega2 + (v483 * ((v496 + v495) + k4_omega2));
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
    if (!(lane_of(record[RESULTS - 1], 0) > 0.0 || lane_of(record[RESULTS - 1], LANES - 1) > 0.0)) break;
#endif
#if ADAPTS
    if (record[RESULTS - 1] > shared_numbers[0]) break;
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

layout(location = 0) out texel results[LANES * layer_count];

void main() {
  compute_cell(ivec2(gl_FragCoord.xy) - area.xy);
  // GLSL ES lets only constants index the outputs.
#define WRITE(i) results[i] = result_texel(i / layer_count, i % layer_count);
  EACH_OUTPUT(WRITE)
}
