#include "core/output/formats/scene_file.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

class Exports : public ProgramTest {
 protected:
  static std::string probe(const std::string& name) {
    return run_shell(
               "ffprobe -v error -count_frames -of csv=p=0 -show_entries "
               "stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_read_frames 'file:" +
               name + "'")
        .output;
  }
};

TEST_F(Exports, ATiffHasThePngsPixelsAndTheScene) {
  const std::string scene = " --size 601x333 --time 1 --show-axes --title 'é ☃' --set g=9.8";
  expect(0, "Wrote", "render -o 'a é.tif'" + scene);
  expect(0, "Wrote", "render -o a.png" + scene);
  EXPECT_EQ(python("t = tifffile.TiffFile('a é.tif'); page = t.pages[0]\n"
                   "print(t.is_bigtiff, page.is_tiled, 'g = 9.8' in page.description,\n"
                   "      np.array_equal(page.asarray(), np.asarray(Image.open('a.png'))))"),
            "False False True True\n");
  EXPECT_EQ(load_scene("a é.tif"), load_scene("a.png"));
  expect_success("ffmpeg -v error -i 'a é.tif' b.png");
  EXPECT_EQ(python("print(np.array_equal(np.asarray(Image.open('a.png')), "
                   "np.asarray(Image.open('b.png'))), Image.open('a.png').info['srgb'])"),
            "True 0\n");

  const std::string wide = " --size 8193x300 --time 0.1";
  expect(0, "Wrote", "render -o wide.tif" + wide);
  expect(0, "Wrote", "render -o wide.png" + wide);
  EXPECT_EQ(python("t = tifffile.TiffFile('wide.tif'); page = t.pages[0]\n"
                   "print(t.is_bigtiff, page.is_tiled, np.array_equal(page.asarray(), "
                   "np.asarray(Image.open('wide.png'))))"),
            "True True True\n");
}

TEST_F(Exports, AnArrayStreamsInAnyOrderAndLoadsInNumPy) {
  expect(0, "Wrote",
         "render -o a.npy --size 301x203 --width 3 --height 2 --time 0 --precision double");
  EXPECT_EQ(python("a = np.load('a.npy'); x, y = np.meshgrid(np.arange(-300, 301, 2) * 3 / 602, "
                   "np.arange(202, -203, -2) / 203)\n"
                   "print(a.shape, np.array_equal(a[..., 0], x), np.array_equal(a[..., 2], y))"),
            "(203, 301, 4) True True\n");
}

TEST_F(Exports, GoPastTheGpusTextureLimitAndThePngs) {
  const std::string scene =
      " --size 40000x3 --center 1,1 --height 2 --width 2 --time 0.05 --engine ";
  expect(0, "GL fragment", "render -o gl.npy" + scene + "gl");
  expect(0, "CPU", "render -o cpu.npy" + scene + "cpu");
  expect(0, "Wrote", "render -o a.tif" + scene + "gl");
  EXPECT_EQ(python("print(abs(np.load('gl.npy') - np.load('cpu.npy')).max() < 1e-5, "
                   "tifffile.imread('a.tif').shape)"),
            "True (3, 40000, 3)\n");
  expect(2, "Write a .tif", "render -o a.png" + scene + "cpu");
}

TEST_F(Exports, EveryKindOfMovieDecodesToThePicturesOfItsTimes) {
  const std::string scene = " --size 75x51 --center 1,0.5 --width 2 --engine cpu -q";
  for (const char* time : {"0", "0.4", "0.8"})
    expect(0, "", fmt::format("render -o {0}.png --time {0}{1}", time, scene));
  for (const auto& [kind, facts] : {std::pair{"mp4", "h264,76,52,yuv420p"},
                                    {"webm", "vp9,76,52,yuv420p"},
                                    {"avi", "mjpeg,76,52,yuvj420p"},
                                    {"gif", "gif,75,51,bgra"}}) {
    const std::string name = fmt::format("-y \"a\" b:%d;$(x)é.{}", kind);
    expect(0, "",
           fmt::format("render -o './{}' --time 0.8 --fps 10 --duration 0.9{}", name, scene));
    EXPECT_EQ(probe(name), fmt::format("{},10/1,9\n", facts));
    expect_success(fmt::format(
        "ffmpeg -y -v error -i 'file:{}' -vf format=rgb24,crop=75:51:0:0 -f rawvideo frames",
        name));
    // Each still is nearest to its own frame, and near to it.
    EXPECT_EQ(python("frames = np.fromfile('frames', np.uint8).reshape(-1, 51, 75, 3).astype(int)\n"
                     "gaps = [abs(frames - np.asarray(Image.open(t + '.png'))).mean(axis=(1, 2, "
                     "3)) for t in ('0', '0.4', '0.8')]\n"
                     "print([int(g.argmin()) for g in gaps], max(g.min() for g in gaps) < 5)"),
              "[0, 4, 8] True\n")
        << kind;
  }
}

TEST_F(Exports, NumberedPngsOfADeepZoomEndOnItsTargetAndCarryTheirScenes) {
  expect(0, "Wrote", "render -o deep.png --center 2.2,2.6 --width 1e-20 --time 29 --size 24x24");
  expect(0, "5 frames", "render -o f.png --time 3 --size 24x24 --to deep.png --fps 5 --duration 1");
  expect(0, "Wrote", "render f-0003.png -o middle.png");
  expect_same_bytes("f-0003.png", "middle.png");
  EXPECT_EQ(load_scene("f-0003.png").time.value(), 16);
  EXPECT_EQ(python("print(np.array_equal(Image.open('f-0005.png'), Image.open('deep.png')))"),
            "True\n");
  EXPECT_FALSE(std::filesystem::exists("f-0006.png"));
}

TEST_F(Exports, WarnOfWhatTheyCannotHonour) {
  write_file("coarse.toml", "dt = 0.02");
  write_file("f-0003.png", "");
  for (const auto& [arguments, words] :
       {std::pair{"-o a.gif --fps 60", "50 frames a second"},
        {"-o f.png --fps 2 --duration 1", "f-0003.png"},
        {"-o a.npy --supersample 2", "--supersample does nothing"},
        {"-o a.gif --sweep cut=1,1,1:0,1,1 --fps 1", "--sweep cut does nothing"},
        {"-o a.gif --to coarse.toml --fps 1", "not its own 0.02"}}) {
    expect(0, words, fmt::format("render -q --size 4x4 --time 0.1 {}", arguments));
  }
}

TEST_F(Exports, WrongMoviesAreRefusedAtOnce) {
  write_file("triple.toml", "model = 'triple'");
  write_file("cube.toml", "model = 'triple'\nvolume = 4");
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"-o a.npy --fps 3", "numbered pictures"},
           {"-o a.mp4 --fps 0", "--fps"},
           {"-o a.mp4 --duration 1e8", "limit"},
           {"-o a.mp4 --sweep g=5,15", "FROM:TO"},
           {"-o a.mp4 --sweep widht=1:2", "'width'"},
           {"-o a.mp4 --to triple.toml", "one --model"},
           {"-o a.mp4 --to triple.toml --sweep g=1:2", "Keep one"},
           {"-o a.mp4 --model triple --to cube.toml", "one --volume"},
           {"-o a.mp4 --sweep g=1:2 --sweep G=2:3", "twice"},
           {"-o a.mp4 --size 9000x9", "8192"},
           {"-o a.mp4 --sweep time=1:2 --until-detail", "sets the time"}}) {
    expect(2, words, "render " + arguments);
  }
  EXPECT_EQ(run_shell("ls -A | grep -e '^a' -e part").output, "");
}

}  // namespace
}  // namespace swingmap::testing
