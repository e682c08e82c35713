// A pass into a framebuffer's layers. A second lane's results go to further layers.

layout(location = 0) out texel results[OUTPUTS];

void main() {
  compute_cell(ivec2(gl_FragCoord.xy) - area.xy);
  // GLSL ES lets only constants index the outputs.
#define WRITE(i) results[i] = result_texel(i / layer_count, FIRST_LAYER + i % layer_count);
  EACH_OUTPUT(WRITE)
}
