// The same pass as step.frag, in place in a buffer. The host pads buffers to whole work groups.

layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Records { scalar records[]; };
layout(std430, binding = 1) readonly buffer Constants { scalar own_constants[]; };

void main() {
  int first = int(gl_GlobalInvocationID.x) * LANES;
  for (int lane = 0; lane < LANES; ++lane) {
    for (int i = 0; i < RECORD; ++i) lane_of(record[i], lane) = records[(first + lane) * RECORD + i];
#if OWN_CONSTANTS
    for (int i = 0; i < CONSTANTS; ++i) {
      lane_of(constants[i], lane) = own_constants[(first + lane) * CONSTANTS + i];
    }
#endif
  }
  take_steps();
  for (int lane = 0; lane < LANES; ++lane) {
    for (int i = 0; i < RECORD; ++i) records[(first + lane) * RECORD + i] = lane_of(record[i], lane);
  }
}
