#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "core/physics/kernel.hpp"

namespace swingmap {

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
  /// Callers keep each call short, so that they can stop.
  virtual void advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) = 0;
  /// The same for a whole coupled field, whose sites come row by row.
  virtual void advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                               const Steps& steps) = 0;
  /// Compiles a kernel ahead of need.
  virtual void prepare(const Kernel& /*kernel*/) {}
  [[nodiscard]] virtual bool prepares_on_any_thread() const { return false; }
  /// Frees the working memory that is kept from call to call, which only ever grows.
  virtual void release_scratch() {}
};

}  // namespace swingmap
