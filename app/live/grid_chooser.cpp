#include "app/live/grid_chooser.hpp"

namespace swingmap {

double GridChooser::coarseness_for(const Plan& plan, double speed) const {
  // The rest of the time is for drawing the window, which may be on the same cores.
  constexpr double usable_share = 0.7;
  // Each of 30 pictures a second costs about two steps.
  constexpr double steps_for_pictures = 60;
  const double wanted = static_cast<double>(plan.computed_area().count()) *
                        (speed / plan.dt.value() + steps_for_pictures);
  // In quarters of an octave, so that a small change keeps the grid that has caught up.
  const double coarseness =
      std::exp2(std::ceil(2 * std::log2(wanted / (usable_share * rate_))) / 4);
  const double coarsest = std::min(plan.size().columns, plan.size().rows) / double{fewest_across};
  return std::max(1.0, std::min(coarseness, coarsest));
}

bool GridChooser::note_picture(double seconds, double lag) {
  // A grid that only just keeps up does so with few pictures, each of which is this far behind.
  constexpr double longest_lag = 0.075;
  constexpr double patience = 0.7;
  // One slow picture, such as one that waits for the compiler, proves nothing.
  seconds_behind_ = lag > longest_lag ? seconds_behind_ + std::min(seconds, patience / 4) : 0;
  if (seconds_behind_ < patience) return false;
  seconds_behind_ = 0;
  rate_ /= lag > 2 * longest_lag ? 2 : 1.5;
  return true;
}

}  // namespace swingmap
