// Jobs among awkward files, streams and signals.

#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

class Surroundings : public ProgramTest {
 protected:
  static inline const std::string small = "render --size 8x6 --time 1 --cut 1,1,1 ";

  /// An ffmpeg that only runs this.
  static std::string with_ffmpeg(const std::string& script) {
    std::filesystem::create_directories("bin");
    write_file("bin/ffmpeg", "#!/bin/sh\n" + script + "\n");
    expect_success("chmod +x bin/ffmpeg");
    return "PATH=$PWD/bin:$PATH";
  }
};

TEST_F(Surroundings, AnUnwritableStandardErrorStopsNothing) {
  expect(0, "", small + "-o right.npy");
  for (const char* stream : {"2>/dev/full", "2>&-", "2>&- <&- >&-"}) {
    expect_success(
        fmt::format("rm -f a.npy; ('{}' {} -o a.npy {})", SWINGMAP_PROGRAM, small, stream));
    expect_same_bytes("a.npy", "right.npy");
  }
  EXPECT_EQ(run_shell(fmt::format("('{}' render --nonsense 2>/dev/full)", SWINGMAP_PROGRAM)).status,
            2);
}

TEST_F(Surroundings, AReplacedFileKeepsItsModeAndItsLinks) {
  expect_success(
      "echo a > own.png; chmod 600 own.png; echo a > kept.png; chmod 444 kept.png; mkdir far; ln "
      "-s far/new.png link.png");
  expect(0, "Wrote", small + "-o own.png");
  EXPECT_EQ(run_shell("stat -c %a own.png").output, "600\n");
  expect(1, "read-only", small + "-o kept.png");
  EXPECT_EQ(bytes_of("kept.png"), "a\n");
  expect(0, "Wrote", small + "-o link.png");
  EXPECT_TRUE(std::filesystem::is_symlink("link.png"));
  expect_same_bytes("far/new.png", "own.png");
}

// Each of these would take minutes, and would be killed if it looked at the signal only at the end.
TEST_F(Surroundings, EveryKindOfJobCanBeInterrupted) {
  std::string masses = "1";
  for (int i = 2; i <= 64; ++i) masses += fmt::format(",{}", i * i);
  for (const std::string& job : std::initializer_list<std::string>{
           "bands -o a.png --model lattice --set cell_rows=8 --set masses=" + masses,
           "render -o a.png --model triple --volume 32 --time 0.1 --size 8192x8192 --supersample 8",
           "islands -o a.csv --set m2=1000",
           "render -o a.npy --integrator adaptive --set m2=1e7 --dt 0.1",
           "trace -o a.csv --set l2=1e-3 --center 2,1 --time 9000"}) {
    // It is well into its work once it has computed for two seconds.
    expect_interrupted("awk '{ exit $14 < 200 }' /proc/$$/stat", job, "ulimit -t 30;");
  }
  EXPECT_EQ(run_shell("ls -A | grep -c -e '^a\\.' -e part").output, "0\n");
}

TEST_F(Surroundings, AnImpossibleMovieIsRefusedAtOnce) {
#ifndef SWINGMAP_SANITIZED  // A sanitizer can't start under a cap on its addresses.
  expect(2, "keeps every pendulum in memory",
         "render -o a.mp4 --model elastic --size 8192x8192 --supersample 2", "ulimit -v 16000000;");
#endif
  expect(2, "100 or fewer", small + "-o a.gif --fps 101");
  expect(2, "100 or fewer", "trace -o a.gif --fps 101");
}

TEST_F(Surroundings, FfmpegsFailureGetsItsOwnRemedy) {
  const std::string movie = small + "-o a.mp4";
  expect(1, "Install a full build", movie,
         with_ffmpeg("echo \"Unknown encoder 'libx264'\" >&2; exit 1"));
  expect(1, "Free some space", movie, with_ffmpeg("echo 'No space left on device' >&2; exit 1"));
  expect(1, "out of memory", movie, with_ffmpeg("kill -9 $$"));
}

TEST_F(Surroundings, ASceneIsFoundInAnyTextChunk) {
  expect(0, "Wrote", small + "-o a.png --set g=3 --title é");
  python(
      "import struct, zlib\nfrom PIL.PngImagePlugin import PngInfo\n"
      "image = Image.open('a.png'); scene = image.info['swingmap']\n"
      "info = PngInfo(); info.add_itxt('swingmap', scene, lang='en', zip=True); "
      "image.save('zipped.png', pnginfo=info)\n"
      "image.save('late.png'); data = open('late.png', 'rb').read()\n"
      "chunk = b'zTXtswingmap\\0\\0' + zlib.compress(scene.encode())\n"
      "chunk = struct.pack('>I', len(chunk) - 4) + chunk + struct.pack('>I', zlib.crc32(chunk))\n"
      "open('late.png', 'wb').write(data[:-12] + chunk + data[-12:])\n");
  for (const std::string name : {"zipped.png", "late.png"}) {
    expect(0, "Wrote", "render -o b.png " + name);
    expect_same_bytes("a.png", "b.png");
  }
}

TEST_F(Surroundings, WorkBegunBeforeStepsWereProbedGoesOnAsItWas) {
  const std::string job =
      "render --size 8x6 --time 0.5 --set m2=100 --engine cpu --work w -o a.npy ";
  expect(0, "Wrote", job + "--dt 0.001 --precision single");
  expect(2, "another simulation", job);
  expect_success("sed -i /probes/d w/swingmap-work.toml");
  expect(0, "single precision, dt 0.001", job);
  expect(0, "1 of 1 tiles", job);
}

}  // namespace
}  // namespace swingmap::testing
