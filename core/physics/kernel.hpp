#pragma once

#include <compare>

#include "core/physics/coupled/coupling.hpp"
#include "core/physics/integrators/adaptive_record.hpp"
#include "core/physics/integrators/integrator.hpp"
#include "core/physics/maps/map.hpp"
#include "core/physics/models/model.hpp"

namespace swingmap {

/// Everything that decides which code steps a pendulum.
struct Kernel {
  const Model* model = nullptr;
  const Map* map = &maps::state;
  const Integrator* integrator = &integrators::rk4;
  bool lossy = false;
  bool single = true;          ///< Float rather than double.
  bool own_constants = false;  ///< A parameter is an axis, so each pendulum has its own.

  bool coupled = false;  ///< See core/physics/coupled/site.hpp.
  /// The tolerance is far above the error of Arithmetic::rough_sines, which the CPU then takes.
  bool rough_sines = false;
  bool small_turns = false;  ///< See Stepper::small_turns.
  Units units = {};

  [[nodiscard]] bool adapts() const { return integrator->adapts(); }
  [[nodiscard]] Stepper stepper(Exprs constants, const Expr& h, const Expr& time) const {
    return {*model, *integrator, lossy, std::move(constants), h, time, units, nullptr, small_turns};
  }
  /// The numbers of a record that come before any clock.
  [[nodiscard]] std::size_t stepped_size() const {
    return coupled ? model->state_size : map->record_size(*model) - (map->has_event() ? 1 : 0);
  }
  /// Whether a record ends with a number that is positive until it has no more steps to take: an
  /// event's clock, or the last of an adaptive::Timing, which stands in for that.
  [[nodiscard]] bool retires() const { return adapts() || map->has_event(); }
  [[nodiscard]] std::size_t record_size() const {
    return stepped_size() + (adapts() ? adaptive::Timing<double>::size : (retires() ? 1 : 0));
  }
  /// The numbers that an engine works on for each pendulum: a coupled site has three states.
  [[nodiscard]] std::size_t working_size() const { return record_size() * (coupled ? 3 : 1); }
  [[nodiscard]] std::size_t constant_count() const {
    return model->constant_count + (coupled ? bond_count : 0);
  }
  /// How far one pendulum's constants lie from the next one's; 0 if they share them.
  [[nodiscard]] std::size_t constants_stride() const {
    return own_constants || coupled ? constant_count() : 0;
  }
  /// Along a parameter axis, or with damping or drive, no bound on the speeds can be trusted.
  [[nodiscard]] bool may_turn_small() const {
    return integrator->has_small_turns && !own_constants && !lossy;
  }

  /// With what makes no difference to the code set alike.
  [[nodiscard]] Kernel as_compiled() const {
    return coupled
               ? Kernel{model, &maps::state, &integrators::rk4, true, single, own_constants, true}
               : *this;
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): no pointer here
  auto operator<=>(const Kernel&) const = default;
};

/// Where an engine keeps the inputs of a kernel's graph.
struct KernelInputs {
  /// The most that `clock` needs.
  static constexpr std::size_t clock_size = 5;

  Exprs record;  ///< Kernel::working_size() lane inputs, from the first.
  Exprs constants;
  /// Those of clock_of(); or if coupled, the members of StageOfStep.
  Exprs clock;
  Exprs neighbours;  ///< If coupled, one state for each Side.
};

/// h, dt and the steps taken before this call; or if it adapts, the members of adaptive::Goal.
std::array<double, KernelInputs::clock_size> clock_of(const Kernel& kernel, const Steps& steps);

/// For a kernel that neither adapts nor is coupled.
Stepper fixed_stepper(const Kernel& kernel, const KernelInputs& in);

/// The record after one step, one adaptive attempt, or one stage of a coupled kernel.
Exprs kernel_results(const Kernel& kernel, const KernelInputs& in,
                     std::vector<Label>* labels = nullptr);

/// The kernels that a change of parameters can lead to from this one, which is among them.
std::vector<Kernel> variants_of(const Kernel& kernel);

}  // namespace swingmap
