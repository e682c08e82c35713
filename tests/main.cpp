#include <gmock/gmock.h>

#include "tests/support/scenes.hpp"

#ifdef SWINGMAP_SANITIZED
// Once the GL driver is unloaded, all that it held would pass for leaks.
extern "C" [[gnu::visibility("default")]] int dlclose(void* /*library*/) { return 0; }
#endif

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const swingmap::testing::ScratchHome home;
  return RUN_ALL_TESTS();
}
