// set_up() and take_step() are traced from the C++ in core/ and inserted before this file.

void take_steps() {
#if !OWN_CONSTANTS
  for (int i = 0; i < CONSTANTS; ++i) constants[i] = real(shared_constants[i]);
#endif
  set_up();
  for (int i = 0; i < step_count; ++i) take_step();
}
