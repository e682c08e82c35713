// One pass of the ping-pong: reads records from one framebuffer's layers, steps them, and writes
// them to the other's. In a float state map each texel is one pendulum's (θ1, ω1, θ2, ω2).
// Doubles travel as pairs of integers, since no texture holds them.

#if DOUBLE
#define PER_TEXEL 2
#define texel uvec4
#define layers usampler2DArray
#else
#define PER_TEXEL 4
#define texel vec4
#define layers sampler2DArray
#endif

const int layer_count = (LANES * RECORD + PER_TEXEL - 1) / PER_TEXEL;

uniform layers records_in;
uniform layers constants_in;
layout(location = 0) out texel records_out[layer_count];

scalar fetch_at(layers source, ivec2 fragment, int place) {
  texel words = texelFetch(source, ivec3(fragment, place / PER_TEXEL), 0);
#if DOUBLE
  return packDouble2x32(place % 2 == 0 ? words.xy : words.zw);
#else
  return words[place % 4];
#endif
}

scalar fetch(layers source, int place) { return fetch_at(source, ivec2(gl_FragCoord.xy), place); }

#if COUPLED
uniform int row_length;  // Sites fill the framebuffer in order, whatever the field's own shape.
uniform ivec2 field_size;
uniform bool periodic;

void fetch_neighbours() {
  const ivec2 offsets[4] = ivec2[](ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1));
  int own = int(gl_FragCoord.y) * row_length + int(gl_FragCoord.x);
  for (int side = 0; side < 4; ++side) {
    ivec2 cell = ivec2(own % field_size.x, own / field_size.x) + offsets[side];
    ivec2 wrapped = (cell + field_size) % field_size;
    int other = wrapped.y * field_size.x + wrapped.x;
    for (int i = 0; i < state_size; ++i) {
      scalar number = fetch_at(records_in, ivec2(other % row_length, other / row_length), i);
      neighbours[side * state_size + i] = periodic || cell == wrapped ? number : scalar(0);
    }
  }
}
#endif

// The last layer's spare places repeat the last number.
scalar result(int place) {
  int used = min(place, LANES * RECORD - 1);
  return lane_of(record[used % RECORD], used / RECORD);
}

void main() {
  for (int lane = 0; lane < LANES; ++lane) {
    for (int i = 0; i < RECORD; ++i) lane_of(record[i], lane) = fetch(records_in, lane * RECORD + i);
#if OWN_CONSTANTS
    for (int i = 0; i < CONSTANTS; ++i) {
      lane_of(constants[i], lane) = fetch(constants_in, lane * CONSTANTS + i);
    }
#endif
  }
#if COUPLED
  fetch_neighbours();
#endif
  take_steps();
  for (int layer = 0; layer < layer_count; ++layer) {
    int place = layer * PER_TEXEL;
#if DOUBLE
    records_out[layer] = texel(unpackDouble2x32(result(place)), unpackDouble2x32(result(place + 1)));
#else
    records_out[layer] = texel(result(place), result(place + 1), result(place + 2), result(place + 3));
#endif
  }
}
