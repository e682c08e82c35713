#pragma once

#include <compare>

#include "core/physics/coupled/coupling.hpp"
#include "core/physics/integrators/method.hpp"
#include "core/physics/maps/map.hpp"
#include "core/physics/models/model.hpp"

namespace swingmap {

/// Everything that decides which code steps a pendulum.
struct Kernel {
  const Model* model = nullptr;
  const Map* map = &maps::state;
  Method method = Method::rk4;
  bool lossy = false;
  bool single = true;          ///< Float rather than double.
  bool own_constants = false;  ///< A parameter is an axis, so each pendulum has its own.

  bool coupled = false;  ///< See core/physics/coupled/site.hpp.

  [[nodiscard]] std::size_t record_size() const {
    return coupled ? model->state_size : map->record_size(*model);
  }
  [[nodiscard]] std::size_t constant_count() const {
    return model->constant_count + (coupled ? bond_count : 0);
  }
  /// How far one pendulum's constants lie from the next one's; 0 if they share them.
  [[nodiscard]] std::size_t constants_stride() const {
    return own_constants || coupled ? constant_count() : 0;
  }
  auto operator<=>(const Kernel&) const =
      default;  // NOLINT(modernize-use-nullptr): no pointer here
};

}  // namespace swingmap
