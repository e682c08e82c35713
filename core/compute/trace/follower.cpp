#include "core/compute/trace/follower.hpp"

#include "core/base/angles.hpp"

namespace swingmap {

State start_state(const Model& model, const Values& values) {
  State state{};
  std::copy_n(values.begin(), model.state_size, state.begin());
  return state;
}

void continue_angles(const Model& model, const State& before, double interval, State& state) {
  for (std::size_t i = 0; i < 2 * model.angles; i += 2) {
    // The slower end is the better guide: a spring's arm whips round only for an instant.
    const double speed =
        std::abs(before[i + 1]) < std::abs(state[i + 1]) ? before[i + 1] : state[i + 1];
    const double expected = before[i] + interval * speed;
    state[i] += two_pi * std::round((expected - state[i]) / two_pi);
  }
}

}  // namespace swingmap
