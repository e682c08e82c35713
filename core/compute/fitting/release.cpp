#include "core/compute/fitting/release.hpp"

#include "core/compute/fitting/fit.hpp"

namespace swingmap {
namespace {

/// A few rows, which the fitted pendulum is run through from whatever start suits them.
struct Window {
  std::size_t first;
  double misfit;
  double speed;    ///< At its start, of all the arms together.
  double scatter;  ///< About a cubic, which follows a hand better than a pendulum can.
  double spread;
};

class ReleaseSearch {
 public:
  ReleaseSearch(const Recording& recording, const Scene& fitted, double clock)
      : recording_(recording), question_{fitted, {}, clock}, values_(centre_of(fitted).values) {
    // A third of a swing.
    const auto end = std::ranges::lower_bound(recording.times, 2 * natural_tick(fitted));
    length_ = std::max<std::size_t>(end - recording.times.begin(), fewest_fitted_rows);
  }

  RowRange run(RowRange known) {
    constexpr std::size_t most_windows = 500;
    const std::size_t rows = recording_.fitted_rows;
    if (known.end - known.first < 3 * length_) return known;
    const std::size_t count = std::min(2 * rows / length_, most_windows);
    std::vector<Window> windows;
    std::vector<double> misfits;
    for (std::size_t k = 0; k < count; ++k) {
      const Window& window = windows.emplace_back(window_at(k * (rows - length_) / (count - 1)));
      if (window.first >= known.first && window.first + length_ <= known.end)
        misfits.push_back(window.misfit);
    }
    if (misfits.empty()) return known;
    std::ranges::sort(misfits);
    // A hand is about as strong as gravity, whereas what a model leaves out is far weaker.
    const double least =
        std::max(3 * misfits[misfits.size() * 3 / 4],
                 0.01 * std::min(recording_.part(known.first, known.end, known.end).spread(), 1.0));
    const std::span<const Window> swing = liveliest(windows, least);
    if (swing.size() < 4) return known;
    return {
        swing.front().first == 0 ? 0 : release(windows[swing.data() - windows.data() - 1], swing),
        &swing.back() == &windows.back() ? rows : swing.back().first + length_ / 2};
  }

 private:
  [[nodiscard]] Window window_at(std::size_t first) const {
    const Model& model = *question_.guess.model;
    const Recording part = recording_.part(first, first + length_, first + length_);
    FitQuestion question = question_;
    question.clock += recording_.times[first];
    question.reach = part.times.back() / 3;
    if (const std::optional<double> period = model.drive_period(values_))
      question.clock = std::fmod(question.clock, *period);
    const Fit fit = fit_to(part, question, never, ignore_progress);
    double speed = 0;
    for (const std::size_t angle : model.angles)
      speed = std::hypot(speed, fit.estimates[model.speeds[angle].value_or(angle)].value);
    return {first, fit.levels[0].misfit, speed,
            motion_at(part, length_ / 2, model, values_, 1e300).scatter, part.spread()};
  }

  /// Of the runs of windows that no hand disturbs, the one that moves most.
  static std::span<const Window> liveliest(std::span<const Window> windows, double least) {
    std::span<const Window> best;
    double most_motion = 0;
    double motion = 0;
    for (std::size_t k = 0, first = 0; k < windows.size(); ++k) {
      // A violent moment may be fitted badly too, but a hand is slow and smooth. These are radians.
      const bool is_held = windows[k].misfit > std::max(least, 1.5 * windows[k].scatter) &&
                           windows[k].scatter < 0.05 && windows[k].spread < 0.5;
      motion = is_held ? 0 : motion + windows[k].spread * windows[k].spread;
      if (is_held) first = k + 1;
      if (motion <= most_motion) continue;
      most_motion = motion;
      best = windows.subspan(first, k + 1 - first);
    }
    return best;
  }

  /// The first row from which the pendulum is followed as well as it is a little later.
  [[nodiscard]] std::size_t release(const Window& held, std::span<const Window> swing) const {
    const double enough = 2 * std::max(swing[2].misfit, swing[3].misfit) + 1e-4 * swing[2].spread;
    std::size_t before = held.first;
    Window after = swing[2];
    while (after.first > before + 1) {
      const Window middle = window_at((before + after.first) / 2);
      if (middle.misfit < enough) {
        after = middle;
      } else {
        before = middle.first;
      }
    }
    // The last moments of a hold pass for the end of a swing up.
    for (const std::size_t last = after.first + length_ / 4; after.first < last;) {
      const Window next = window_at(std::min(after.first + 1, recording_.fitted_rows - length_));
      if (!(next.speed < after.speed)) break;
      after = next;
    }
    return after.first;
  }

  const Recording& recording_;
  FitQuestion question_;
  Values values_;
  std::size_t length_;  ///< In rows.
};

}  // namespace

RowRange free_swing(const Recording& recording, RowRange known, const Scene& fitted, double clock) {
  return ReleaseSearch(recording, fitted, clock).run(known);
}

}  // namespace swingmap
