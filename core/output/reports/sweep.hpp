#pragma once

#include "core/scene/scene.hpp"

namespace swingmap {

/// An instrument's sweep of a variable or the energy.
struct ParameterSweep {
  /// From NAME=FROM:TO; or with no text, none. Throws InputError.
  ParameterSweep(const Model& model, const std::string& text);

  std::string name;                    ///< Empty if there is none.
  const Variable* variable = nullptr;  ///< Null for the energy.
  double from = 0;
  double to = 0;

  /// Throws InputError.
  [[nodiscard]] Scene at(Scene scene, double value) const;
  [[nodiscard]] std::array<Scene, 2> ends(const Scene& scene) const {
    return {at(scene, from), at(scene, to)};
  }
};

/// The energy of a slice, and the parameters that have an effect. Any drive comes first.
std::vector<std::string> sweepable_names(const Scene& scene);
/// A sweep of one of those about its present value, as NAME=FROM:TO.
std::string sweep_about(const Scene& scene, const std::string& name);
/// One that starts at its present value.
std::string sweep_onward(const Scene& scene, const std::string& name);

}  // namespace swingmap
