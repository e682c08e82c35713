#include <gmock/gmock.h>

#include "core/base/angles.hpp"
#include "core/base/big.hpp"
#include "core/base/embedded.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/output/formats/csv.hpp"
#include "core/output/formats/png.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;

std::string complaint(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no complaint";
}

std::string complaint_about(const std::string& toml) {
  return complaint([&] { parse_scene(toml, "s.toml"); });
}

TEST(Numbers, AreReadAsPeopleTypeThem) {
  for (const char* text :
       {"120deg", "120°", "2pi/3", "2*PI / 3", " 120 deg ", "2π/3", "+2.0943951023931953"}) {
    EXPECT_DOUBLE_EQ(Number::parse(text).value(), 2 * pi / 3) << text;
  }
  EXPECT_EQ(Number::parse("−.5e1").value(), -5);
  for (const char* text :
       {"", "nan", "inf", "1/0", "1e999", "pi pi", "2*", "1,5", "0x10", "--1", "."}) {
    EXPECT_THROW(Number::parse(text), InputError) << text;
  }
}

TEST(Numbers, MayBeExpressions) {
  for (const auto& [text, value] :
       std::initializer_list<std::pair<const char*, double>>{{"pi-0.1", pi - 0.1},
                                                             {"sqrt(2)/2", std::sqrt(0.5)},
                                                             {"-2^2", -4},
                                                             {"2**3^2", 512},
                                                             {"2^-1", 0.5},
                                                             {"1-2-3", -4},
                                                             {"8/4/2", 1},
                                                             {"1+2*3", 7},
                                                             {"(1+2)×3", 9},
                                                             {"pi-10deg", pi * 17 / 18},
                                                             {"1/2deg", pi / 360},
                                                             {"SIN(30°)", 0.5},
                                                             {"atan2(1, -1)", 0.75 * pi},
                                                             {"-2pi^2", -2 * pi * pi},
                                                             {"log(exp(3))", 3},
                                                             {"1e2-1", 99}}) {
    EXPECT_DOUBLE_EQ(Number::parse(text).value(), value) << text;
  }
  EXPECT_LT(abs(pow(big(Number::parse("sqrt(2)")), 2) - 2), 1e-300);
  EXPECT_EQ(parse_whole("2^10", 1, 2000), 1024);
  for (const auto& [text, words] : std::initializer_list<std::pair<std::string, const char*>>{
           {"2*(1+pi", "column 3 is still open"},
           {"sqr(2)", "did you mean 'sqrt'"},
           {"sqrt(-1)", "no real value"},
           {"1/2pi", "above or below"},
           {"sin(1,5)", "takes one value"},
           {"sin(9^9^9)", "not finite"},
           {"π π", "column 3"},
           {std::string(99, '(') + "1", "nested"}}) {
    EXPECT_THAT([typed = text] { Number::parse(typed); },
                ::testing::ThrowsMessage<InputError>(HasSubstr(words)));
  }
}

TEST(Variables, AreKnownByTheirLabelsAndListsByTheirBrackets) {
  EXPECT_EQ(scene_of("axes=θ1,ω₂ θ₂=1"), scene_of("axes=theta1,omega2 theta2=1"));
  EXPECT_EQ(scene_of("model=simple θ=1 l=2"), scene_of("model=simple theta1=1 l1=2"));
  EXPECT_EQ(scene_of("model=chain masses=[1,3]"), scene_of("model=chain masses=1,3"));
  const Scene scene = scene_of("model=chain masses=max(1,2),3 range=0,atan2(1,2)");
  EXPECT_EQ(parse_scene(to_toml(scene), "s"), scene);
}

TEST(Numbers, KeepTheirDigits) {
  EXPECT_LT(abs(big(Number::parse("9.81")) * 100 - 981), 1e-300);
  EXPECT_EQ(number_near(big(Number::parse("-2pi")) * 7 / 350, big(1e-25)).text(), "-pi/25");
  const Scene scene =
      parse_scene("title = 'é'\nset = { g = 9.810_000_000_000_000_000_000_1 }", "s");
  EXPECT_EQ(scene.values.at("g").text(), "9.8100000000000000000001");
  Dice pick;
  for (int round = 0; round < 200; ++round) {
    const double x = std::ldexp(pick(-1e9, 1e9) / 7.0, pick(-300, 300));
    ASSERT_EQ(Number::parse(Number(x).text()).value(), x);
  }
}

TEST(Plans, FollowTheStatedDefaults) {
  EXPECT_EQ(plan_of("").dt.text(), "0.005");
  EXPECT_EQ(plan_of("l1=0.01 l2=0.01").dt.text(), "0.0005");
  EXPECT_EQ(plan_of("dt=0.3").dt.text(), "0.3");
  EXPECT_EQ(plan_of("size=4x2 center=1,2 width=4").domain->xs, (std::vector{-0.5, 0.5, 1.5, 2.5}));
  EXPECT_EQ(plan_of("size=4x2 center=1,2 width=4").domain->ys, (std::vector{2.5, 1.5}));
  EXPECT_EQ(plan_of("axes=m1,b size=2x2").domain->xs, (std::vector{0.5, 1.5}));
  EXPECT_EQ(plan_of("axes=m1,b size=2x2").domain->ys, (std::vector{0.75, 0.25}));
  EXPECT_EQ(moment_at(0.3, 0.1).steps, 3);
  EXPECT_EQ(moment_at(0.3, 0.1).rest, 0);
}

TEST(Plans, MoveToDoubleBeforeCellsShareAFloat) {
  for (double width = 1; width > 1e-9; width /= 3) {
    const Plan plan = plan_of(fmt::format("center=3,3 width={}", width));
    const double cell = plan.domain->xs[1] - plan.domain->xs[0];
    EXPECT_TRUE(!plan.kernel.single || cell > 16 * (std::nextafter(3.0F, 4.0F) - 3)) << width;
  }
  EXPECT_TRUE(plan_of("center=3,3 width=0.1").kernel.single);
}

TEST(SceneFiles, RoundTripEverythingAndKeepUsersTextAsText) {
  Scene scene = scene_of(
      "model=compound axes=omega1,l2 center=1e-40,2 width=pi size=7x9 time=3 end-time=9 dt=0.01 "
      "map=flip range=1,5 scale=log supersample=2 show-axes=true theta1=120deg engine=cpu");
  scene.title = "a \"title\"\nversion = 9 \\ é";
  scene.palettes.push_back({"my \"own\"", own_palette_help,
                            parse_stops(std::vector<std::string>{"#000", "#f80 30%", "#fff"})});
  scene.palette = scene.palettes[0].name;
  scene.pins.push_back({"=1+1]]", rgb(0x123456), {{"theta2", Number::parse("pi/2")}}});
  EXPECT_EQ(parse_scene(to_toml(scene), "s"), scene);
  EXPECT_EQ(csv_text("=1+\"1\""), "\"'=1+\"\"1\"\"\"");
}

TEST(SceneFiles, RecordAutomaticChoicesWithoutFreezingThem) {
  const std::string text = to_toml(plan_of(""));
  EXPECT_THAT(text, HasSubstr("dt = 0.005"));
  EXPECT_THAT(text, HasSubstr("precision = \"single\""));
  EXPECT_EQ(parse_scene(text, "s"), Scene());
  EXPECT_EQ(parse_scene("dt = 0.004\nautomatic = ['dt']", "s").dt, Number(0.004));
}

TEST(SceneFiles, FromNotepadEqualCleanOnes) {
  EXPECT_EQ(parse_scene("\xEF\xBB\xBFtime = 2.5 # note\r\nModel = \"Compound\"\r\nsize = [8, "
                        "6]\r\n[set]\r\ng = 9\r\n",
                        "s"),
            scene_of("time=2.5 model=compound size=8x6 g=9"));
}

TEST(SceneFiles, NameTheLineAndTheRemedy) {
  EXPECT_THAT(complaint_about("\nmodle = 'double'"),
              HasSubstr("s.toml, line 2: unknown key 'modle'; did you mean 'model'?"));
  EXPECT_THAT(complaint_about("[set]\nm1 = -1"), HasSubstr("line 2: m1 = '-1' is impossible"));
  EXPECT_THAT(complaint_about("time = nan"), HasSubstr("not a number"));
  EXPECT_THAT(complaint_about("g = 9"), HasSubstr("[set]"));
  EXPECT_THAT(complaint_about("version = 4"), HasSubstr("Update"));
  EXPECT_THAT(complaint_about("time = = 3"), HasSubstr("line 1"));
  EXPECT_THAT(complaint_about("palette = 'embre'"),
              HasSubstr("line 1: unknown palette 'embre'; did you mean 'ember'"));
  EXPECT_THAT(complaint_about("[set]\ntime = 3"), HasSubstr("line 2: 'time' belongs above"));
  EXPECT_THAT(complaint_about("[set]\nc1 = 3"), HasSubstr("such as compound"));
  EXPECT_THAT(complaint_about("fps = 3"), HasSubstr("--fps"));
  EXPECT_THAT(complaint_about("[palettes]\na = ['#000']"), HasSubstr("2 to 256"));
  EXPECT_THAT(complaint_about("model = 'compound'\n[set]\ni1 = 0\ni2 = 0\nc1 = 0"),
              HasSubstr("no inertia"));
  EXPECT_THAT(complaint_about("a = " + std::string(5000, '[')), HasSubstr("depth"));
}

TEST(SceneFiles, TravelInPngs) {
  write_png(OutputFile("whole.png"), Image(3, 2), to_toml(scene_of("g=3")));
  const std::string png = read_file("whole.png", 1 << 20);

  EXPECT_EQ(load_scene("whole.png"), scene_of("g=3"));
  const auto complaint_for = [](const std::string& bytes) {
    write_file("broken.png", bytes);
    return complaint([] { load_scene("broken.png"); });
  };
  const std::size_t keyword = png.find("swingmap");
  EXPECT_THAT(complaint_for(png.substr(0, keyword + 20)), HasSubstr("cut short"));
  EXPECT_THAT(complaint_for(std::string(png).replace(keyword + 30, 1, "!")), HasSubstr("damaged"));
  EXPECT_THAT(complaint_for(std::string(png).replace(keyword - 4, 1, "x")),
              HasSubstr("carries no scene"));
}

TEST(SceneFiles, OfVersion1StillOpen) {
  const Scene scene = load_scene(SWINGMAP_SOURCE "/tests/samples/scene-v1.toml");
  EXPECT_EQ(scene.values.at("theta1").text(), "120deg");
  EXPECT_EQ(scene.pins.at(0).name, "Pretzel");
  EXPECT_EQ(scene.palettes.at(0).stops.at(1).at, 0.3F);
  EXPECT_EQ(load_scene(SWINGMAP_SOURCE "/tests/samples/scene-v1.png"), scene);
  EXPECT_EQ(load_scene(SWINGMAP_SOURCE "/tests/samples/scene-v1.tif"), scene);
}

TEST(SceneFiles, InTheGalleryAreAllSoundAndDescribed) {
  ASSERT_GT(embedded_scenes().size(), 5U);
  for (const EmbeddedFile& file : embedded_scenes()) {
    const Plan plan(parse_scene(file.bytes, std::string(file.name)));
    EXPECT_FALSE(plan.scene.title.empty() || plan.scene.notes.empty()) << file.name;
  }
}

}  // namespace
}  // namespace swingmap::testing
