#include <gmock/gmock.h>

#include <cstring>

#include "tests/support/program_test.hpp"
#include "tests/support/textbook.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

using CommandLine = ProgramTest;

TEST_F(CommandLine, RenderWritesNumPyArraysRightWayUpOnPlainGl33) {
  expect(0, "GL fragment",
         "render -o a.npy --engine gl --size 5x3 --center -1,0.5 --width 2.5 --time 1",
         "MESA_GL_VERSION_OVERRIDE=3.3");
  const std::string npy = bytes_of("a.npy");
  EXPECT_THAT(npy, StartsWith("\x93NUMPY"));
  EXPECT_THAT(npy, HasSubstr("{'descr': '<f8', 'fortran_order': False, 'shape': (3, 5, 4), }"));
  ASSERT_EQ(npy.size(), 128 + 15 * sizeof(Four));
  Four top_right{};
  std::memcpy(top_right.data(), &npy[128 + 4 * sizeof(Four)], sizeof(Four));
  EXPECT_LT(state_error(top_right.data(), Textbook().run({0, 0, 1, 0}, 1, 0.005)), 1e-4);
}

TEST_F(CommandLine, APngRendersAgainToTheSameBytes) {
  expect(0, "Wrote",
         "render -o 'a b é.png' --size 40x30 --set theta1=100deg --width 2 --map flip "
         "--supersample 2");
  expect(0, "Wrote", "render 'a b é.png' -o b.png");
  EXPECT_EQ(bytes_of("a b é.png"), bytes_of("b.png"));
  expect(0, "Wrote", "render b.png -o c.jpg --size 20x10");
  EXPECT_EQ(python("print(np.shape(Image.open('b.png'))[:2], np.shape(Image.open('c.jpg')))"),
            "(30, 40) (10, 20, 3)\n");
}

TEST_F(CommandLine, AJpegTellsItsDpi) {
  expect(0, "Wrote", "render -o a.jpg --size 8x8 --time 1 --dpi 300");
  EXPECT_EQ(python("print(Image.open('a.jpg').info['dpi'])"), "(300, 300)\n");
}

TEST_F(CommandLine, ATypedDrawingShowsInEachLargeCell) {
  write_file("dot.toml", system_of("x' = 0\ny' = 0", "drawing = 'point(x + t, y)'"));
  // The drawing's frame is 11 wide, from -2 to 9, since it allows for t up to 7.
  expect(0, "Wrote", "render dot.toml -o a.png --size 1x1 --cell-size 110 --center 1,2 --time 3");
  EXPECT_EQ(python("light = np.asarray(Image.open('a.png'), int).sum(2)\n"
                   "print(np.argwhere(light == light.max()).mean(0).round(0))"),
            "[37. 59.]\n");
}

TEST(Shaders, TheCheckedInStepIsTheOneThatRuns) {
  EXPECT_EQ(read_file(SWINGMAP_SOURCE "/shaders/double_pendulum_rk4.frag", 1 << 20),
            default_shader())
      << "Run build/write_shaders build/shaders, and copy that file from there.";
}

TEST_F(CommandLine, AJpegShowsWhatThePngDoes) {
  expect(0, "Wrote", "render -o a.png --size 301x203 --time 2");
  expect(0, "Wrote", "render a.png -o a.jpg");
  python(
      "png, jpeg = (np.array(Image.open(a).convert('RGB'), int) for a in ('a.png', 'a.jpg'))\n"
      "assert abs(png - jpeg).mean() < 2, abs(png - jpeg).mean()");
  expect(1, "Free some space", "render a.png -o b.jpg", "ulimit -f 8;");
}

TEST_F(CommandLine, TraceAndIslandsPrintTables) {
  expect(0, "t,theta1,omega1,theta2,omega2,energy\n0,2.2,0,2.6,0,19.95247",
         "trace -o - --center 2.2,2.6 --time 3 --samples 2");
  expect(0, "\n3,-6.80485547", "trace -o - --center 2.2,2.6 --time 3 --samples 2");
  expect(0, "-12.30921", "trace -o - --center 2.2,2.6 --time 3 --samples 2 --integrator rk4");
  expect(0, "island,theta1,theta2,period,stability_index\n1,2.49614",
         "islands -o - --model compound --set g=9.8 --near 2.496147,0.2505");
}

TEST_F(CommandLine, WrongInputNamesItsCauseAndExitsWith2) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--model duoble", "did you mean 'double'"},
      {"--set l1=0", "above 0"},
      {"--set m2=-1", "impossible"},
      {"--set g=nan", "not a number"},
      {"--set lenght=1", "unknown variable"},
      {"--axes g,g", "both axes"},
      {"--center 1,2 --set theta1=3", "Keep one"},
      {"--size 0x5", "from 1 to"},
      {"--time 1e12", "limit"},
      {"--dt 0", "above 0"},
      {"--widht 1", "'--width'"},
      {"nothing.toml", "can't read"},
      {"--time 1 --time 2", "twice"},
      {"--threads 0", "--threads"}};
  for (const auto& [arguments, words] : cases) expect(2, words, "render -o a.png " + arguments);
  expect(2, "'render'", "rendr");
  expect(2, "-o FILE", "render");
  expect(2, ".npy", "render -o a.bmp");
  expect(2, "damping", "islands -o a.csv --set b=1");
  EXPECT_FALSE(std::filesystem::exists("a.png"));
}

TEST_F(CommandLine, AFailedWriteLeavesTheOldFileAndNoDebris) {
  std::filesystem::create_directory("out");
  write_file("out/a.npy", "precious");
  expect(1, "Free some space", "render -o out/a.npy --time 0 --engine cpu", "ulimit -f 8;");
  expect_interrupted("ls -A out | grep part", "render -o out/a.npy --time 10000 --engine cpu");
  EXPECT_EQ(bytes_of("out/a.npy"), "precious");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("out"), {}), 1);
  expect(1, "No such file", "render -o missing/a.png");
  expect(1, "No space", "trace -o - >/dev/full");
}

TEST_F(CommandLine, WithoutGlOnlyANamedGlEngineFails) {
  const std::string no_gl = "__EGL_VENDOR_LIBRARY_FILENAMES=/none DISPLAY= WAYLAND_DISPLAY=";
  expect(0, "CPU", "render -o a.png --size 8x8", no_gl);
  expect(1, "no usable OpenGL", "render -o a.png --engine gl", no_gl);
  expect(0, "none:", "info", no_gl);
  expect(1, "can't open a window", "", no_gl);
  expect(1, "OpenGL 4.3", "render -o a.png --engine gl-compute", "MESA_GL_VERSION_OVERRIDE=4.1");
}

TEST_F(CommandLine, ExplainsItself) {
  expect(0, "Examples:", "--help");
  expect(0, "--samples", "trace --help");
  expect(0, SWINGMAP_VERSION, "--version");
  expect(0, "picks", "info");
  expect(0, "Lower --dt", "render -o a.png --size 8x8 --dt 0.9 --time 50");
}

TEST_F(CommandLine, TheClassroomExerciseGivesATableAPlotAndAMovie) {
  const std::string exercise = "trace -q --model simple --set b=0.05 --set omega1=3 --time 20 -o ";
  expect(0, "t,theta1,omega1,energy\n0,0,3,-5.31", exercise + "-");
  expect(0, "\n20,-0.30324512", exercise + "-");
  expect(0, "", exercise + "plot.png");
  expect(0, "-0.30324512", "trace plot.png -o -");
  const std::string probe =
      "ffprobe -v error -count_frames -of csv=p=0 -show_entries "
      "stream=width,r_frame_rate,nb_read_frames ";
  expect(0, "", exercise + "'./-a b:%d;$x.avi' --size 200x200");
  EXPECT_EQ(run_shell(probe + "'file:-a b:%d;$x.avi'").output, "200,25/1,500\n");

  // In frame 12 the bob has swung 0.98 rad to the right.
  expect_success(
      "ffmpeg -v error -i 'file:-a b:%d;$x.avi' -vf 'select=eq(n\\,12)' -frames:v 1 -f rawvideo "
      "-pix_fmt rgb24 frame");
  const auto red_at = [frame = bytes_of("frame")](int x, int y) {
    return static_cast<unsigned char>(frame.at(3 * static_cast<std::size_t>(200 * y + x)));
  };
  EXPECT_GT(red_at(175, 150), 200);
  EXPECT_LT(red_at(25, 150), 80);

  for (const std::string kind : {"mp4", "webm", "gif"}) {
    expect(
        0, "",
        "trace -q --model elastic --center 2,1 --time 3 --duration 1 --fps 10 --size 101x81 -o a." +
            kind);
    EXPECT_THAT(run_shell(fmt::format("{}a.{}", probe, kind)).output, HasSubstr(",10/1,10\n"));
  }
}

TEST_F(CommandLine, AMissingOrDyingFfmpegIsExplainedAndLeavesNoFile) {
  expect(1, "apt install ffmpeg", "trace -o a.mp4", "PATH=/nowhere");
  expect(0, "", "trace -o a.gif --duration 0.1", "PATH=/nowhere");
  EXPECT_EQ(bytes_of("a.gif").substr(0, 6), "GIF89a");
  std::filesystem::create_directory("bin");
  write_file("bin/ffmpeg", "#!/bin/sh\necho out of ink >&2\nexit 1\n");
  std::filesystem::permissions("bin/ffmpeg", std::filesystem::perms::owner_all);
  expect(1, "out of ink", "trace -o a.mp4", "PATH=bin");
  EXPECT_EQ(run_shell("ls -A | grep -e mp4 -e part").output, "");
  expect(2, "for movies", "trace -o a.csv --fps 30");
}

TEST_F(CommandLine, AVolumeIsAnArrayOrAPicture) {
  expect(0, "6x6x6", "render -o a.npy --model triple --volume 6 --time 1");
  EXPECT_THAT(bytes_of("a.npy"), HasSubstr("'shape': (6, 6, 6, 6)"));
  expect(0, "Wrote",
         "render -o a.png --model triple --volume 8 --time 1 --cut 1,0.5,1 --turn 20deg,0.3 "
         "--show-axes");
  expect(0, "Wrote", "render a.png -o b.png");
  EXPECT_EQ(bytes_of("a.png"), bytes_of("b.png"));
  expect(2, "triple", "render -o a.png --volume 8");
  expect(2, "Lyapunov", "render -o a.png --model triple --volume 8 --map flip");
}

TEST_F(CommandLine, AChainHasATraceModesBandsAndAResponse) {
  const std::string pair = " --model chain --set masses=1,1 --set springs=1,1,1";
  expect(0, "t,x1,v1,x2,v2,energy\n0,1,0,0,0,1\n", "trace -o - --set x1=1" + pair);
  expect(0, "frequency_hz,x1,x2\n0.159154943", "modes -o -" + pair);
  expect(0, "frequency_hz,x1,x2\n", "response -o -" + pair);
  expect(0, "low_hz,high_hz\n1.299494",
         "bands -o - --model chain --set masses=1,3 --set springs=100,100");
  for (const char* command : {"trace", "response", "render"}) {
    expect(0, "", command + std::string(" -o a.png --set x2=0.5") + pair);
    expect(0, "0.159154943", "modes a.png -o -");
  }
  expect(0, "", "trace -o a.mp4 --time 1 --set x2=0.5" + pair);
  expect(0, "", "bands -o b.png --model lattice --set masses=1,4,4,1 --set cell_rows=2");
  expect(0, "1.59154943", "bands b.png -o -");
  expect(0, "GL fragment", "render -o a.npy --set coupling=2 --size 9x9 --time 1 --engine gl");
  expect(2, "model to chain", "bands -o -");
  expect(2, "whole field", "trace -o - --model lattice");
}

}  // namespace
}  // namespace swingmap::testing
