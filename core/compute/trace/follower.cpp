#include "core/compute/trace/follower.hpp"

#include "core/base/angles.hpp"

namespace swingmap {

State start_state(const Model& model, const Values& values) {
  return State(values.data(), values.data() + model.state_size);
}

void continue_angles(const Model& model, const State& before, double interval, State& state) {
  for (const std::size_t i : model.angles) {
    double speed = 0;
    if (const auto& j = model.speeds[i]) {
      // The slower end is the better guide: a spring's arm whips round only for an instant.
      speed = std::abs(before[*j]) < std::abs(state[*j]) ? before[*j] : state[*j];
    }
    const double expected = before[i] + interval * speed;
    state[i] += two_pi * std::round((expected - state[i]) / two_pi);
  }
}

}  // namespace swingmap
