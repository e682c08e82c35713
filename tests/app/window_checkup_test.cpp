#include <gmock/gmock.h>

#include "tests/support/driver.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

class WindowCheckup : public ProgramTest {};

TEST_F(WindowCheckup, TellsOfDriftAndMendsItInOneClick) {
  Driver driver(scene_of("size=40x40 time=8 dt=0.03"));
  const Session& session = driver.session;
  driver.until([&] { return session.checkup.drift().has_value(); });
  driver.click("tab/Physics");
  driver.click("Make it accurate");
  driver.settle();
  EXPECT_EQ(session.map.plan().dt.value(), 0.005);
  EXPECT_FALSE(session.checkup.drift());
}

TEST_F(WindowCheckup, FitsTheColoursOfADampedPendulumsExponents) {
  Driver driver(scene_of("size=40x40 time=30 b=1 map=lyapunov"));
  driver.settle();
  EXPECT_LT(driver.session.map.colouring()->scale().low, -0.3);
}

TEST_F(WindowCheckup, OpensInAHomeFolderThatHasNoLocks) {
  write_file(
      "no_locks.c",
      "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <errno.h>\n"
      "int dlclose(void *library) { return 0; }  /* As in tests/main.cpp. */\n"
      "int flock(int file, int how) { errno = ENOLCK; return -1; }\n"
      "int fcntl(int file, int what, void *with) {\n"
      "  if (what == 6 || what == 7) return flock(file, 0);  /* F_SETLK, F_SETLKW */\n"
      "  return ((int (*)(int, int, void *))dlsym(RTLD_NEXT, \"fcntl\"))(file, what, with);\n}\n");
  expect_success("gcc -shared -fPIC -o no_locks.so no_locks.c");
  const Outcome outcome =
      signal_when("xdotool search --onlyvisible --pid $$", "TERM", "--size 40x40",
                  "export ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/no_locks.so;");
  EXPECT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_TRUE(std::filesystem::exists(state_folder() / "last-scene.toml"));
}

}  // namespace
}  // namespace swingmap::testing
