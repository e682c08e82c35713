// What the command line says when a result may be wrong, or an option is in vain.

#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

class Warnings : public ProgramTest {};

TEST_F(Warnings, NameEachOptionThatDoesNothing) {
  const std::string map = "render -o a.png --size 4x4 --time 0.1 ";
  for (const auto& [job, option] : std::initializer_list<std::pair<std::string, std::string>>{
           {"trace -o - --samples 2", "--dt 0.001"},
           {"trace -o - --samples 2", "--map flip"},
           {"trace -o - --samples 2", "--width 2"},
           {"trace -o - --samples 2 --integrator rk4", "--tolerance 1e-5"},
           {"modes -o -", "--center 1,2"},
           {"modes -o - --model simple", "--set drive=1"},
           {"modes -o -", "--set θ1=1"},
           {"modes -o -", "--samples 5"},
           {"bands -o - --model chain", "--set pulley_inertia=1"},
           {"response -o - --samples 2 --model chain", "--set drive_omega=1"},
           {"islands -o - --size 8x8 --max-period 1", "--time 3"},
           {"render -o a.npy --size 4x4", "--palette ink"},
           {"render -o a.jpg --size 4x4", "--title A"},
           {map, "--cut 1,1,0.5"},
           {map, "--range 0,1"},
           {map, "--edges fixed"},
           {map + "--integrator adaptive", "--dt 0.01"},
           {map + "--width 1e-30", "--integrator adaptive"},
           {map + "--model chain", "--set gap=1"},
           {map + "--model chain", "--edges fixed"},
           {map + "--model chain --edges periodic", "--set base=1"},
           {map + "--model lattice", "--set drive_omega=3"},
           {map + "--model lattice", "--center 1,1"}}) {
    const std::string printed = expect(0, "does nothing", fmt::format("{} {}", job, option));
    EXPECT_THAT(printed, ::testing::HasSubstr("warning: " + split(option, " ").front()));
    EXPECT_THAT(expect(0, "", job), ::testing::Not(::testing::HasSubstr("does nothing")));
  }
}

TEST_F(Warnings, LeaveOptionsThatCountAlone) {
  for (const char* job :
       {"trace -o - --samples 2 --integrator rk4 --dt 0.001 --center 1,2",
        "trace -o - --samples 2 --tolerance 1e-6",
        "trace -o a.png --size 300x200 --angle-unit degrees --title A",
        "modes -o - --set m2=2 --set g=3",
        "response -o - --samples 2 --model chain --set drive_mass=2 --set dampers=1,1,1",
        "render -o a.npy --model chain --set buffers=1 --set gap=0.1 --edges periodic --time 1",
        "render -o a.gif --model chain --fps 1 --duration 2 --set gap=1 --sweep buffers=0:1",
        "render -o a.npy --model simple --axes theta1,drive --set drive_omega=1 --size 4x4"}) {
    EXPECT_THAT(expect(0, "", job), ::testing::Not(::testing::HasSubstr("warning")));
  }
}

TEST_F(Warnings, TellOfDriftAndOfWhatWouldDo) {
  expect(0, "--dt 0.005 would keep", "render -o a.npy --size 9x9 --dt 0.03 --quiet");
  expect(0, "--dt 0.005 would keep", "render -o a.gif --size 9x9 --dt 0.03 --fps 1");
  expect(0, "this pendulum is off",
         "trace -o - --samples 2 --center 3,2 --integrator rk4 --dt 0.03");
  expect(0, "takes fixed steps", "trace -o - --samples 2 --center 3,2 --time 0.1 --precision deep");
  expect(0, "given up on",
         "render -o a.npy --size 1x1 --center 2,1 --set l2=1e-14 --integrator adaptive --dt 0.02");
}

TEST_F(Warnings, OfferTheNearestOptionAndNoList) {
  const std::string printed =
      expect(2, "did you mean '--supersample'?", "render -o a.png --supersampel 2");
  EXPECT_THAT(printed, ::testing::Not(::testing::HasSubstr("--palette")));
}

}  // namespace
}  // namespace swingmap::testing
