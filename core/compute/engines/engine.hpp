#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/compute/engines/formula.hpp"
#include "core/physics/kernel.hpp"

namespace swingmap {

/// Some pendulums, in any order. Doubles hold floats exactly, so resting here changes no bits.
struct Pendulums {
  std::span<double> records;          ///< One record after another.
  std::span<const double> constants;  ///< See Kernel::constants_stride().
};

/// How long to step before packing together those whose event has not come. A retired lane idles
/// until then, but events thin out with time.
inline std::int64_t steps_between_packings(std::int64_t taken) {
  return std::max<std::int64_t>(96, taken / 16);
}

/// Pendulums that stay with an engine.
struct Residents {
  Planes& records;
  /// Of the same area: each one's constants first, if Kernel::constants_stride() says that they
  /// differ. Those that are the same for all are also in `shared`.
  const Planes* own;
  std::span<const double> shared;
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
  /// Whether it steps a pendulum all the way sooner than the host could hand it a shortcut.
  [[nodiscard]] virtual bool outruns_host(const Kernel& /*kernel*/) const { return false; }
  /// Whether a job in floats may ask it for doubles too. A GPU may have none, or very slow ones.
  [[nodiscard]] virtual bool mixes_precisions() const { return true; }
  /// Whether planes can have this size.
  [[nodiscard]] virtual bool fits(Size /*size*/) const { return true; }

  /// Steps a list of pendulums that the host keeps. Callers keep each call short, so that they can
  /// stop. Returns the pendulum-steps taken, of which each adaptive attempt is one.
  virtual double advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) = 0;
  /// The same for a whole coupled field, whose sites come row by row.
  void advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                       const Steps& steps);

  // These work on what stays with the engine. They may return before the work is done, and may
  // throw GpuFull or GpuReset.

  virtual std::unique_ptr<Planes> make_planes(const Area& area, std::size_t depth,
                                              Format format) = 0;
  /// Returns the pendulum-steps taken, which need not count those whose event has come.
  virtual double step(const Kernel& kernel, Residents pendulums, const Area& area,
                      const Steps& steps) = 0;
  virtual void step_coupled(const Kernel& kernel, Residents sites, const Coupling& coupling,
                            const Steps& steps) = 0;
  /// The target is none of the sources.
  virtual void apply(const Pass& pass, const Area& area, Planes& target) = 0;
  /// Calls `work` on parts that make up the area, perhaps on several threads. Each part is small
  /// enough to stay in cache, if that helps, and `work` may step, apply and copy in it.
  virtual void sweep(const Area& area, const std::function<void(const Area&)>& work) { work(area); }
  /// Waits for all work. Nothing that was read is to be trusted until this has returned.
  virtual void finish() {}
  /// Makes the engine usable after a GpuReset, once all its planes are gone.
  virtual void recover() {}

  /// Runs `work`, which makes any planes that it needs, and runs it again after a GpuReset.
  void until_undisturbed(const std::function<void()>& work);

  /// Compiles a kernel ahead of need.
  virtual void prepare(const Kernel& /*kernel*/) {}
  [[nodiscard]] virtual bool prepares_on_any_thread() const { return false; }
  /// Frees the working memory that is kept from call to call, which only ever grows.
  virtual void release_scratch() {}
};

}  // namespace swingmap
