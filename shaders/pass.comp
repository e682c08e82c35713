// The same pass as pass.frag, into an image. It may be the one that the same cells are read from.

layout(local_size_x = 16, local_size_y = 8) in;

#if TARGET == COLOURS
layout(rgba8, binding = 0) writeonly uniform image2D target;
#define place_of(at, layer) at
#elif TARGET == PAIRS
layout(rgba32ui, binding = 0) writeonly uniform uimage2DArray target;
#define place_of(at, layer) ivec3(at, layer)
#else
layout(rgba32f, binding = 0) writeonly uniform image2DArray target;
#define place_of(at, layer) ivec3(at, layer)
#endif

void main() {
  ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
  if (cell.x >= area.z || cell.y >= lane_rows) return;
  compute_cell(cell);
  for (int lane = 0; lane < LANES; ++lane) {
    ivec2 own = cell + ivec2(0, lane * lane_rows);
    if (own.y >= area.w) continue;
    for (int layer = 0; layer < layer_count; ++layer) {
      imageStore(target, place_of(area.xy + own, layer), result_texel(lane, layer));
    }
  }
}
