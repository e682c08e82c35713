#include "tests/support/scenes.hpp"

#include <fmt/format.h>

#include <random>

#include "app/gl/shader_source.hpp"
#include "core/base/files.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/trace/trajectory.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/scene/settings.hpp"

namespace swingmap::testing {
namespace fs = std::filesystem;

Scene scene_of(const std::string& words) { return scene_of("", words); }

std::string system_of(const std::string& equations, const std::string& more) {
  return fmt::format("[system]\nequations = {0}\n{1}{0}\n{2}\n", std::string(3, '"'), equations,
                     more);
}

std::string sample_system(const std::string& name) {
  return read_file(fmt::format("{}/tests/samples/systems/{}.toml", SWINGMAP_SOURCE, name), 1 << 16);
}

Scene scene_of(const std::string& toml, const std::string& words) {
  std::vector<Given> settings;
  std::vector<Given> variables;
  for (const std::string& word : split(words, " ")) {
    if (word.empty()) continue;
    const std::vector<std::string> sides = split(word, "=");
    const bool is_setting =
        std::any_of(all_settings().begin(), all_settings().end(),
                    [&](const Setting& setting) { return setting.name == sides[0]; });
    (is_setting ? settings : variables).push_back({sides[0], sides.at(1), word});
  }
  Scene scene = toml.empty() ? Scene() : parse_scene(toml, "s.toml");
  apply_given(scene, settings, variables);
  return scene;
}

Field field_of(const Plan& plan) {
  CpuEngine engine;
  return compute_field(plan, engine);
}

State traced(const std::string& words) { return traced(scene_of(words)); }

State traced(const Scene& scene) {
  const Plan plan(scene);
  return adaptive_trajectory(*plan.scene.model, plan.view.values)
      ->state_at(plan.scene.time.value());
}

int largest_difference(const Image& a, const Image& b) {
  if (a.width != b.width || a.height != b.height) return 256;
  int largest = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Rgba x = a.pixels[i];
    const Rgba y = b.pixels[i];
    largest = std::max({largest, std::abs(x.r - y.r), std::abs(x.g - y.g), std::abs(x.b - y.b)});
  }
  return largest;
}

bool has_numbers(const Field& field) {
  return std::any_of(field.values.begin(), field.values.end(),
                     [](double x) { return !std::isnan(x); });
}

double wider(double a, double b) { return std::isnan(a) || a > b ? a : b; }

bool same_numbers(const Field& a, const Field& b) {
  return a.size == b.size && has_numbers(a) &&
         std::equal(a.values.begin(), a.values.end(), b.values.begin(), b.values.end(),
                    [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

ScratchHome::ScratchHome()
    : before_(fs::current_path()),
      path_(fs::temp_directory_path() /
            fmt::format("swingmap-test-{:08x}", std::random_device()())) {
  fs::create_directory(path_);
  fs::current_path(path_);
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"}) {
#ifdef _WIN32
    _putenv_s(name, (path_ / name).string().c_str());
#else
    setenv(name, (path_ / name).c_str(), 1);
#endif
  }
}

ScratchHome::~ScratchHome() {
  std::error_code ignored;
  fs::current_path(before_, ignored);
  fs::remove_all(path_, ignored);
}

Outcome run_shell(const std::string& command) {
  std::FILE* const pipe = popen(("exec 2>&1; " + command).c_str(), "r");
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(pipe);
  // The lower byte is the signal that ended it, if any.
  return {(status & 0xff) == 0 ? status >> 8 : -1, output};
}

bool must_do_without(const std::string& tool) {
  return uses_conda && run_shell("command -v " + tool).status != 0;
}

Outcome run_swingmap(const std::string& arguments, const std::string& before) {
  return run_shell(fmt::format("{} '{}' {}", before, SWINGMAP_PROGRAM, arguments));
}

std::string default_shader() {
  return "// The fragment shader that steps the default double pendulum by RK4, just as swingmap "
         "prints it\n"
         "// from core/physics. Start reading at take_step(). Only the first stage's sines are "
         "found from\n"
         "// nothing; the others turn those through a small angle. build/write_shaders makes it "
         "afresh.\n" +
         gl::shader_source({&gl::step_formula(Plan(Scene()).kernel), gl::Path::fragment});
}

}  // namespace swingmap::testing
