// A pass into a framebuffer's layers. A second lane's results go to further layers.

layout(location = 0) out texel results[LANES * layer_count];

void main() {
  compute_cell(ivec2(gl_FragCoord.xy) - area.xy);
  for (int lane = 0; lane < LANES; ++lane) {
    for (int layer = 0; layer < layer_count; ++layer) {
      results[lane * layer_count + layer] = result_texel(lane, layer);
    }
  }
}
