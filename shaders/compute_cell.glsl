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
