#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>

#include <random>
#include "core/compute/engines/engine.hpp"
#include "core/output/export/picture.hpp"
#include "core/plan/plan.hpp"

namespace swingmap::testing {

/// A scene from words such as "model=compound size=8x6 g=9.8": settings and variables alike.
Scene scene_of(const std::string& words);
/// The same, on top of a scene file's text.
Scene scene_of(const std::string& toml, const std::string& words);
/// A scene file with these equations, followed by any more lines of its [system] table.
std::string system_of(const std::string& equations, const std::string& more = "");
/// The text of a file in tests/samples/systems, whose first line ends with the state at its time.
std::string sample_system(const std::string& name);
inline Plan plan_of(const std::string& words) { return Plan(scene_of(words)); }

/// The map, computed on the CPU.
Field field_of(const Plan& plan);
inline Field field_of(const std::string& words) { return field_of(plan_of(words)); }
/// The centre's pendulum at the scene's time, by adaptive steps.
State traced(const std::string& words);
State traced(const Scene& scene);

/// In any channel of any pixel; 256 if the sizes differ.
int largest_difference(const Image& a, const Image& b);

/// Whether any value is not NaN.
bool has_numbers(const Field& field);
/// The larger of two errors, or NaN if either is, which std::max and std::fmax may drop.
double wider(double a, double b);
/// Equal bits, but for the signs of zeros and NaNs. Fields with no numbers in them never agree.
bool same_numbers(const Field& a, const Field& b);

/// A temporary folder that stands in for the user's XDG folders and the working folder.
class ScratchHome {
 public:
  ScratchHome();
  ~ScratchHome();
  ScratchHome(const ScratchHome&) = delete;
  ScratchHome& operator=(const ScratchHome&) = delete;

 private:
  std::filesystem::path before_;
  std::filesystem::path path_;
};

struct Outcome {
  int status;
  std::string output;  ///< Standard output and standard error together.
};
Outcome run_shell(const std::string& command);
/// `before` may set variables or limits.
Outcome run_swingmap(const std::string& arguments, const std::string& before = "");

inline constexpr bool uses_conda = !std::string_view(SWINGMAP_CONDA).empty();
/// Of a tool that conda-forge lacks. With Debian's packages, a missing tool is a failure instead.
bool must_do_without(const std::string& tool);

/// What shaders/double_pendulum_rk4.frag should hold.
std::string default_shader();

/// The same whole numbers in every run, each from `low` up to but not including `high`.
struct Dice {
  std::mt19937 bits{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  int operator()(int low, int high) { return std::uniform_int_distribution(low, high - 1)(bits); }
};

}  // namespace swingmap::testing
