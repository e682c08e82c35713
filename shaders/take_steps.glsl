// set_up() and take_step() are printed from the kernel's graph and inserted before this file.

void take_steps() {
#if !OWN_CONSTANTS
  for (int i = 0; i < CONSTANTS; ++i) constants[i] = real(shared_constants[i]);
#endif
  set_up();
  for (step_index = 0; step_index < step_count; ++step_index) take_step();
}
