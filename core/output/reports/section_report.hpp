#pragma once

#include <filesystem>

#include "core/compute/instruments/section.hpp"
#include "core/output/reports/report.hpp"
#include "core/output/reports/sweep.hpp"

namespace swingmap {

/// A section as a user asks for it. Any text may be left empty.
struct SectionOrder {
  std::string cross;  ///< An equation, perhaps after "falling:"; or max:NAME or min:NAME.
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

/// The place of a variable that moves. Throws InputError.
std::size_t state_variable(const Model& model, const std::string& name);

/// A Poincaré section, or with a sweep, a bifurcation diagram. Throws InputError.
Report section_report(const Scene& scene, const SectionOrder& order, const Progress& progress);

}  // namespace swingmap
