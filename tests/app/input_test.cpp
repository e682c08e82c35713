#include "tests/fuzz/parsers.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

namespace fs = std::filesystem;

using Input = ProgramTest;

TEST_F(Input, AsPeopleSaveItGivesTheSameBytesAsClean) {
  write_file("clean.toml",
             "size = \"12x8\"\ntime = 2.0\nwidth = 1.5\n[set]\ntheta1 = \"2pi/3\"\ng = 9.0\n");
  fs::create_directory("Mes scènes");
  write_file("Mes scènes/été 1.toml.txt",
             "\xEF\xBB\xBF# ma scène\r\n\r\nsize = '12 x 8'  \r\n\ttime=2 # s\r\nwidth = 1.5\r\n[ "
             "set ]\r\ntheta1 = \"120deg\"\r\ng = 9");
  expect(0, "Wrote", "render clean.toml -o clean.npy");
  expect(0, "Wrote", "render 'Mes scènes/été 1.toml.txt' -o 'Mes scènes/tel quel.npy'");
  expect_same_bytes("clean.npy", "Mes scènes/tel quel.npy");

  if (uses_conda && !fs::exists("/usr/share/i18n/locales/de_DE"))
    GTEST_SKIP()
        << "German went untried: it needs the C library's locales, which conda-forge lacks.";
  ASSERT_EQ(run_shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8").status, 0);
  const std::string german = "LOCPATH=$PWD LC_ALL=de_DE.UTF-8";
  ASSERT_EQ(run_shell(german + " env printf %.1f 1").output, "1,0");
  expect(0, "Wrote", "render 'Mes scènes/été 1.toml.txt' -o 'Mes scènes/à voir.npy'", german);
  expect_same_bytes("clean.npy", "Mes scènes/à voir.npy");
  expect(0, "\n0,2.0943951023931957,", "trace clean.toml -o -", german);
  expect(2, "with a point", "render -o a.png --set g=9,81", german);
}

TEST_F(Input, EachKindOfBadFileGetsItsOwnMessage) {
  expect(0, "Wrote", "render -o a.tif --size 9x9");
  expect(0, "Wrote", "render -o a.png --size 9x9");
  python(
      "i = Image.new('RGB', (2, 2)); i.save('plain.png'); i.save('plain.tif'); "
      "i.save('photo.jpg')");
  write_file("short.tif", bytes_of("a.tif").substr(0, 100));
  write_file("short.png", bytes_of("a.png").substr(0, 100));
  write_file("newer.toml", "version = 4\nnovelty = 1");
  write_file("typo.toml", "time = 1\nmap = 'filp'");
  for (const auto& [file, words] :
       {std::pair{"plain.png", "PNG carries no scene"},
        {"plain.tif", "TIFF carries no scene"},
        {"photo.jpg", "carries no scene"},
        {"short.png", "cut short"},
        {"short.tif", "cut short"},
        {"newer.toml", "format version 4"},
        {"typo.toml", "typo.toml, line 2: unknown map 'filp'; did you mean 'flip'?"},
        {".", "can't read"}}) {
    expect(2, words, fmt::format("render {} -o out.png", file));
  }
}

TEST_F(Input, PastALimitIsRefusedUnderAMemoryCap) {
#ifdef SWINGMAP_SANITIZED
  const std::string cap;  // Sanitizers reserve terabytes of addresses.
#else
  const std::string cap = "ulimit -v 500000;";
#endif
  write_file("deep.toml", "time = " + std::string(100'000, '['));
  write_file("digits.toml", "time = '0." + std::string(100'000, '1') + "'");
  write_file("huge.toml", "");
  fs::resize_file("huge.toml", std::size_t{1} << 32);
  write_file("huge.png", std::string("\x89PNG\r\n\x1a\n\x7f\xff\xff\xffiTXtswingmap"));
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"render -o a.tif --size 262145x1", "262144"},
           {"render -o a.png --size 262144x262144 --supersample 8", "16384"},
           {"render -o a.tif --size 262144x262144 --cell-size 512", "262144"},
           {"render -o a.mp4 --size 200000x200000", "16384"},
           {"render -o a.tif --size 200000x200000 --model triple --volume 8", "16384"},
           {"render -o a.tif --size 200000x200000 --model chain", "16384"},
           {"render -o a.npy --size 200000x200000 --coupling 1", "4194304"},
           {"render -o a.npy --model triple --volume 513", "512"},
           {"trace -o a.png --size 200000x200000", "16384"},
           {"bands -o a.png --model lattice --size 2000x200000", "16384"},
           {"islands -o a.csv --size 200000x200000", "16384"},
           {"render -o a.png --dt 1e-12", "steps"},
           {"render -o a.png --width 1e-301", "1e-300"},
           {"render -o a.png --time 1e999999999999", "not finite"},
           {"render -o a.png deep.toml", "depth"},
           {"render -o a.png digits.toml", "1000 characters"},
           {"render -o a.png huge.toml", "KiB"},
           {"render -o a.png /dev/zero", "KiB"},
           {"render -o a.png huge.png", "damaged"}}) {
    expect(2, words, arguments + " --engine cpu", cap);
  }
  expect(1, "GB free", "render -o a.npy --size 262144x262144 --model elastic --engine cpu", cap);
}

TEST_F(Input, KeptForTheFuzzerIsReadOrRefused) {
  int files = 0;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(SWINGMAP_SOURCE "/tests/fuzz/inputs")) {
    EXPECT_NO_THROW(try_parser(bytes_of(entry.path().string()))) << entry.path();
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace swingmap::testing
