#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

class Safety : public ProgramTest {};

TEST_F(Safety, NoCommandReplacesAFileThatItReads) {
  expect(0, "", "trace -o r.csv --center 2,1 --time 2");
  expect(0, "", "render -o f-0002.png --size 8x8 --time 1");
  write_file("starts.csv", "theta1\n1\n");
  write_file("own.gpl", "GIMP Palette\n0 0 0\n255 0 0\n");
  write_file("own.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
  write_file("mesh.toml", "model = \"mesh\"\nmesh = \"own.obj\"\n");
  expect_success(
      "ln -s r.csv soft.toml && ln r.csv hard.csv && ln -s . here && ln -s own.gpl gpl.png && "
      "ln -s own.obj obj.npy && ln -s mesh.toml toml.npy && ln -s f-0002.png key.avi");
  for (const auto& [input, command] :
       {std::pair("r.csv", "fit r.csv -o r.csv"),
        {"r.csv", "fit r.csv -o soft.toml"},
        {"r.csv", "fit hard.csv -o here/./r.csv"},
        {"starts.csv", "section --starts starts.csv -o starts.csv"},
        {"own.gpl", "render --palette own.gpl -o gpl.png"},
        {"own.obj", "render mesh.toml -o obj.npy"},
        {"mesh.toml", "render mesh.toml -o toml.npy"},
        {"f-0002.png", "render --to f-0002.png --size 8x8 -o key.avi"},
        {"f-0002.png", "render f-0002.png --sweep g=5:6 --duration 0.2 -o f.png"}}) {
    const std::string before = bytes_of(input);
    expect(2, "is read as input. Choose another name", command);
    EXPECT_TRUE(bytes_of(input) == before) << command;
  }
  EXPECT_FALSE(std::filesystem::exists("f-0001.png"));
}

TEST_F(Safety, ASceneOrPictureMayBeRewrittenFromItself) {
  expect(0, "", "render -o a.png --size 8x8 --time 1");
  expect(0, "at t = 2 s", "render a.png -o a.png --time 2");
  expect(0, "", "trace a.png -o r.csv --center 2,1");
  write_file("guess.toml", "[set]\nl1 = 1.1\n");
  expect(0, "l1 = 1 ", "fit r.csv guess.toml -o guess.toml --free l1");
}

// If the work came first, these would never end.
TEST_F(Safety, TooManyPixelsAreRefusedBeforeTheWork) {
  for (const char* command : {"section --size 64x64 --skip 9e6", "shares --map flip"})
    expect(2, "Lower --pixels", fmt::format("{} --time 1e7 --pixels 99999x9 -o a.png", command));
}

TEST_F(Safety, TheDeepestSystemsRunOnSmallStacks) {
  std::string helpers = "x' = -h198\nh0 = x\n";
  for (int i = 1; i <= 198; ++i)
    helpers += fmt::format("h{} = (h{}*0.5 + x)*0.7 - 0.01*x\n", i, i - 1);
  write_file("deep.toml", system_of(helpers));
  for (const char* job : {"--engine gl", "--map lyapunov --integrator dop853"})
    expect(0, "Wrote",
           fmt::format("render deep.toml -o a.png --size 4x4 --time 0.3 --dt 0.1 {}", job),
           "ulimit -s 512;");
}

TEST_F(Safety, StartsAreReadInTheirHeadingsUnits) {
  write_file("plain.csv", "theta1,omega2,l1\npi/2,2pi,0.5\n");
  write_file("saved.csv", ",l1 (cm),θ₁ (rev),omega2 (rpm)\n0,50,0.25,60\n");
  for (const char* name : {"plain", "saved"})
    expect(0, "", fmt::format("section --starts {0}.csv --period 1 --time 2 -o {0}-out.csv", name));
  python(
      "a, b = (np.loadtxt(f + '-out.csv', delimiter=',', skiprows=1) for f in ('plain', 'saved'))\n"
      "assert len(a) > 1 and abs(a - b).max() < 1e-9");
  write_file("twice.csv", "theta1,theta1\n1,2\n");
  expect(2, "are both 'theta1'", "section --starts twice.csv -o -");
}

}  // namespace
}  // namespace swingmap::testing
