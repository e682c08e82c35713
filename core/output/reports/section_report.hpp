#pragma once

#include <filesystem>

#include "core/compute/instruments/section.hpp"
#include "core/output/reports/report.hpp"

namespace swingmap {

/// A section as a user asks for it. Any text may be left empty.
struct SectionOrder {
  std::string cross;  ///< NAME=VALUE.
  std::string period;
  std::string sweep;  ///< NAME=FROM:TO.
  std::string plot;   ///< The variables to draw: X,Y, or with a sweep just Y.
  long sweep_values = 500;
  bool carries = false;             ///< Each value of the sweep starts where the last one ended.
  std::vector<Assignments> starts;  ///< If there are none, they are the view's cells.
  bool chooses_time = false;        ///< Unless the scene's is longer.
};

/// The same view with a few dozen cells.
Scene with_few_starts(Scene scene);

/// The rows of a table whose columns are named after variables. Throws InputError.
std::vector<Assignments> load_starts(const std::filesystem::path& path, const Model& model);

/// The crossing that brings an orbit back to a slice at one energy, if the scene is one that has
/// just one variable left over.
std::optional<Crossing> return_to_slice(const Scene& scene);

/// The scene at each end of the sweep. Throws InputError.
std::array<Scene, 2> ends_of_sweep(const Scene& scene, const SectionOrder& order);

/// A Poincaré section, or with a sweep, a bifurcation diagram. Throws InputError.
Report section_report(const Scene& scene, const SectionOrder& order, const Progress& progress);

/// The energy of a slice, and the parameters that have an effect. Any drive comes first.
std::vector<std::string> sweepable_names(const Scene& scene);
/// A sweep of one of those about its present value, as NAME=FROM:TO.
std::string sweep_about(const Scene& scene, const std::string& name);

}  // namespace swingmap
