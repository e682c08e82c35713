#include <gmock/gmock.h>

#include "tests/support/scenes.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const swingmap::testing::ScratchHome home;
  setenv("RC_PARAMS", "seed=1 max_success=60", 0);
  return RUN_ALL_TESTS();
}
