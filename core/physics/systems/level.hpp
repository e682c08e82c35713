#pragma once

#include "core/physics/integrators/events.hpp"
#include "core/physics/models/model.hpp"

namespace swingmap {

/// A typed formula of any pendulum's variables, parameters and time, or the left side of an
/// equation less its right.
class Level {
 public:
  /// Throws InputError.
  Level(const Model& model, const std::string& formula);

  /// With the parameters that `values` has.
  [[nodiscard]] Moving<double> at(const Values& values, const State& state, double time) const;

 private:
  Values numbers_;
  std::optional<Function> function_;
};

}  // namespace swingmap
