#pragma once

#include <compare>
#include <cstddef>
#include <span>
#include <string>

#include "core/coupled/coupling.hpp"
#include "core/integrators/method.hpp"
#include "core/maps/map_kind.hpp"
#include "core/models/model.hpp"

namespace swingmap {

/// Everything that decides which code steps a pendulum.
struct Kernel {
  const Model* model = nullptr;
  MapKind map = MapKind::state;
  Method method = Method::rk4;
  bool lossy = false;
  bool single = true;          ///< Float rather than double.
  bool own_constants = false;  ///< A parameter is an axis, so each pendulum has its own.

  bool coupled = false;  ///< See core/coupled/site.hpp.

  [[nodiscard]] std::size_t record_size() const {
    return coupled ? model->state_size
                   : swingmap::record_size(map, model->state_size, model->angles);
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

/// Some pendulums, in any order. Doubles hold floats exactly, so resting here changes no bits.
struct Pendulums {
  std::span<double> records;          ///< One record after another.
  std::span<const double> constants;  ///< See Kernel::constants_stride().
};

/// Steps pendulums. A result depends only on the kernel and on that pendulum's record and
/// constants: not on its neighbours, on the threads, or on how its steps are split among calls.
/// An engine belongs to the thread that made it.
class Engine {
 public:
  /// An event's clock is a float, which counts exactly to 2²⁴.
  static constexpr int most_steps = 1 << 20;

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// For people, such as "CPU, AVX2".
  [[nodiscard]] virtual std::string name() const = 0;
  /// Why it can't run this kernel; empty if it can.
  [[nodiscard]] virtual std::string obstacle(const Kernel& kernel) const = 0;
  /// With fewer pendulums than this, part of the device stands idle.
  [[nodiscard]] virtual std::size_t least_batch() const = 0;
  /// Takes `steps` steps of `h` seconds. Callers keep each call short, so that they can stop.
  virtual void advance(const Kernel& kernel, Pendulums pendulums, double h, int steps) = 0;
  /// The same for a whole coupled field, whose sites come row by row.
  virtual void advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                               const Steps& steps) = 0;
  /// Frees the working memory that is kept from call to call, which only ever grows.
  virtual void release_scratch() {}
};

}  // namespace swingmap
