#pragma once

#include <algorithm>

#include "core/integrators/dop853.hpp"
#include "core/integrators/method.hpp"
#include "core/integrators/rk4.hpp"
#include "core/math/dual.hpp"

namespace swingmap {

/// One step of a method, in whichever coordinates the equations are written in.
template <class Rule, class Equations, bool Lossy, class T, class K>
T take_step(StateOf<Equations, T> state, const ConstantsOf<Equations, K>& constants,
            Strides<K> strides) {
  if constexpr (HasInner<Equations>) {
    auto entry = Equations::enter(state.data());
    T gained = Rule::template step<typename Equations::Inner, Lossy, T, K>(entry.inner, constants,
                                                                           strides);
    Equations::leave(entry, state.data());
    return gained;
  } else {
    return Rule::template step<Equations, Lossy, T, K>(state, constants, strides);
  }
}

/// Compiles a step as it stands. The CPU engine substitutes one that targets a vector unit.
struct PlainCompiler {
  template <class Rule, class Equations, bool Lossy, class T, class K>
  static T step(StateOf<Equations, T> state, const ConstantsOf<Equations, K>& constants,
                Strides<K> strides) {
    return take_step<Rule, Equations, Lossy, T, K>(state, constants, strides);
  }
};

/// A model's equations bound to their constants, a method and a step length, all of type K. It
/// steps states of type T, which is K or Dual<K>. The method is a function pointer, so that each
/// map is compiled once rather than once for each method.
template <class Equations, class K, class T = K, class Compiler = PlainCompiler>
class Stepper {
 public:
  static constexpr std::size_t state_size = 2 * Equations::coordinates;
  static constexpr std::size_t angles = Equations::angles;

  Stepper(Method method, bool lossy, const K& h)
      : step_(choose(method, lossy)),
        strides_{Stride<K>(h), Stride<K>(K(0.5) * h), Stride<K>(K(0.25) * h)} {}

  [[nodiscard]] const K& length() const { return strides_[0].length; }

  /// These leave angles unwrapped, and return the energy gained from damping and drive.
  T step(T* state) const { return take(state, 0); }
  T half_step(T* state) const { return take(state, 1); }

  ConstantsOf<Equations, K> constants{};

 private:
  using Step = T (*)(StateOf<Equations, T>, const ConstantsOf<Equations, K>&, Strides<K>);

  template <class Rule, bool Lossy>
  static Step compiled() {
    return &Compiler::template step<Rule, Equations, Lossy, T, K>;
  }

  static Step choose(Method method, bool lossy) {
    // Each variant costs seconds of build time for every vector target, so only the equations that
    // most maps use get all five. Losses of zero give the same motion.
    if constexpr (requires { Equations::has_every_variant; }) {
      if (!lossy && method == Method::dop853) return compiled<Dop853, false>();
      if (!lossy && method == Method::rk4) return compiled<Rk4<false>, false>();
    }
    if (method == Method::dop853) return compiled<Dop853, true>();
    const bool turns_nothing = HasInner<Equations>;
    return !lossy && (method == Method::rk4_small_turns || turns_nothing)
               ? compiled<Rk4<true>, false>()
               : compiled<Rk4<false>, true>();
  }

  T take(T* state, std::size_t halvings) const {
    return step_(StateOf<Equations, T>(state, state_size), constants,
                 Strides<K>(&strides_[halvings], 2));
  }

  Step step_;
  std::array<Stride<K>, 3> strides_;
};

/// A stepper in plain doubles.
template <class Equations, class T = double>
Stepper<Equations, double, T> make_stepper(Method method, bool lossy, double h,
                                           std::span<const double> constants) {
  Stepper<Equations, double, T> stepper(method, lossy, h);
  std::copy_n(constants.begin(), stepper.constants.size(), stepper.constants.begin());
  return stepper;
}

}  // namespace swingmap
