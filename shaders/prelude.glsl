// Comes first in every stepping shader. app/gl/shader_source.cpp defines:
//   DOUBLE         1 for double precision
//   LANES          pendulums stepped together by one invocation, 1 or 2
//   RECORD         numbers kept for each pendulum
//   CONSTANTS      numbers that the parameters boil down to
//   OWN_CONSTANTS  1 if they differ from pendulum to pendulum
//   COUPLED        1 if a pass is one RK4 stage of a coupled field; see core/physics/coupled/site.hpp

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
real if_positive(real test, real then, real otherwise) { return test > 0.0 ? then : otherwise; }
#else
#define real pair
#define lane_of(value, lane) value[lane]
real if_positive(real test, real then, real otherwise) {
  return mix(otherwise, then, greaterThan(test, real(0.0)));
}
#endif

// The length of these steps, that of a whole step, and how many of those came before.
uniform scalar step_numbers[3];
uniform int step_count;
uniform scalar shared_constants[CONSTANTS];

int step_index;
real record[RECORD];
real constants[CONSTANTS];

#if COUPLED
const int state_size = RECORD / 3;
uniform scalar stage_numbers[5];
real neighbours[4 * state_size];
#endif
