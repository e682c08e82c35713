// Pseudo-arclength continuation (Keller, 1977): each orbit is guessed along the branch's tangent,
// and corrected square to that, so a fold is like any other place.

#include "core/compute/periodic/closure.hpp"

namespace swingmap {
namespace {

/// In the unknowns, in which the sweep's range is 1.
constexpr double longest_stride = 0.01;
constexpr double shortest_stride = 1e-7;
constexpr double event_within = 1e-9;
/// Just past an event its equations are nearly singular, and its signs may be rounding.
constexpr double clear_of_event = 1e-4;
constexpr std::size_t most_branch_points = 5000;

struct BranchPlace {
  Closure::Solution solution;
  Closure::Vector tangent;

  /// Each changes at some kind of event.
  struct Signs {
    bool advances;
    bool past_one;        ///< An odd number of multipliers is above 1,
    bool past_minus_one;  ///< or below −1.
    Eigen::Index unstable;
    bool operator==(const Signs&) const = default;
  } signs;
};

class Follower {
 public:
  Follower(Closure& closure, std::array<double, 2> range) : closure_(closure), range_(range) {}

  Branch branch;

  void follow(const Closure::Solution& first, const Progress& progress) {
    const Closure::Vector onward =
        Closure::Vector::Unit(first.unknowns.size(), first.unknowns.size() - 1);
    std::optional<BranchPlace> now = corrected(first.unknowns, onward, first.heading);
    keep(now ? now->solution : first);
    double furthest = 0;
    for (double stride = longest_stride / 4; now && stride > shortest_stride;) {
      if (branch.points.size() >= most_branch_points)
        return stop("it has reached the limit on points");
      if (closure_.period_at(now->solution.unknowns) > 50 * closure_.period_at(first.unknowns))
        return stop("its period has grown fifty times, as it does on nearing a saddle");
      // The last stride lands on the end of the range.
      const double rise = now->tangent.dot(onward);
      const double left = (rise > 0 ? 1 - now->solution.share() : -now->solution.share()) / rise;
      const bool lands = left <= stride;
      const double length = lands ? left : stride;
      std::optional<BranchPlace> next =
          corrected(now->solution.unknowns + length * now->tangent,
                    lands ? onward * (rise > 0 ? 1 : -1) : now->tangent, now->solution.heading);
      const bool may_have_ended = !next && has_shrunk(*now, 4 * length);
      if (!may_have_ended && (!next || next->tangent.dot(now->tangent) < 0.95)) {
        stride = std::min(stride, length) / 2;
        continue;
      }
      if (!next || next->signs != now->signs) {
        if (!pass_event(*now, length)) return;
        if (const double share = now->solution.share(); share < 0 || share > 1) return;
        continue;
      }
      now = next;
      keep(now->solution);
      if (lands) return;
      const Closure::Vector back = closure_.gap(closure_.values_at(first.unknowns).data(),
                                                closure_.values_at(now->solution.unknowns).data());
      progress(furthest = std::clamp(now->solution.share(), furthest, 1.0));
      // Far out, the state may move much further than the parameter.
      const double longest = longest_stride * (1 + std::min(back.norm(), 10.0) *
                                                       std::sqrt(1 - std::min(1.0, rise * rise)));
      if (now->solution.rounds <= 3) stride = std::min(1.5 * stride, longest);
    }
    stop("no orbit is found beyond it");
  }

 private:
  void stop(std::string why) { branch.ending = std::move(why); }

  void keep(const Closure::Solution& solution, Bifurcation event = Bifurcation::none) {
    const double share = solution.share();
    const double rounded = std::abs(share - std::round(share)) < 1e-11 ? std::round(share) : share;
    branch.points.push_back(
        {closure_.orbit_of(solution), std::lerp(range_[0], range_[1], rounded), event});
  }

  /// Whether a free orbit is now no larger than this.
  [[nodiscard]] bool has_shrunk(const BranchPlace& place, double size) const {
    return closure_.kind() == Closure::Kind::free &&
           place.solution.heading.norm() * closure_.period_at(place.solution.unknowns) / two_pi <
               size;
  }

  /// A free orbit that has shrunk through a point comes out running the other way, and counts as
  /// lost.
  std::optional<BranchPlace> corrected(const Closure::Vector& guess, const Closure::Vector& tangent,
                                       const Closure::Vector& heading) {
    const std::optional<Closure::Solution> found = closure_.solve(guess, tangent, 8);
    if (!found || (closure_.kind() == Closure::Kind::free &&
                   !(found->heading.dot(heading) > 1e-3 * heading.squaredNorm())))
      return std::nullopt;
    const Eigen::Index n = guess.size();
    Closure::Matrix bordered(n + 1, n);
    bordered << found->jacobian, tangent.transpose();
    const Closure::Vector own =
        least_squares(bordered, Closure::Vector::Unit(n + 1, n), 1e-6).normalized();
    const Eigen::ArrayXcd multipliers = closure_.multipliers(*found);
    return BranchPlace{
        *found,
        own,
        {own[n - 1] > 0, (1 - multipliers).prod().real() < 0, (1 + multipliers).prod().real() < 0,
         (multipliers.abs() > 1 + 1e-8).count()}};
  }

  /// Finds where the signs first change within a stride, and moves to just past there. Says whether
  /// the branch goes on.
  bool pass_event(BranchPlace& now, double stride) {
    const auto on_by = [&](double length) {
      return corrected(now.solution.unknowns + length * now.tangent, now.tangent,
                       now.solution.heading);
    };
    BranchPlace last = now;
    double low = 0;
    for (double high = stride; high - low > event_within;) {
      const std::optional<BranchPlace> middle = on_by((low + high) / 2);
      const bool is_before = middle && middle->signs == now.signs;
      (is_before ? low : high) = (low + high) / 2;
      if (is_before) last = *middle;
    }
    if (has_shrunk(last, 1e-3)) {
      keep(last.solution, Bifurcation::hopf);
      stop("the orbit has shrunk to an equilibrium");
      return false;
    }
    const std::optional<BranchPlace> after = on_by(low + clear_of_event);
    if (!after) {
      stop("no orbit is found beyond it");
      return false;
    }
    if (const Bifurcation event = event_between(now.signs, after->signs);
        event != Bifurcation::none)
      keep(last.solution, event);
    now = *after;
    if (const double share = now.solution.share(); share >= 0 && share <= 1) keep(now.solution);
    return true;
  }

  [[nodiscard]] Bifurcation event_between(const BranchPlace::Signs& before,
                                          const BranchPlace::Signs& after) const {
    const bool turns = before.advances != after.advances;
    const bool passes_one = before.past_one != after.past_one;
    if (turns || passes_one) return turns && passes_one ? Bifurcation::fold : Bifurcation::branch;
    if (before.past_minus_one != after.past_minus_one) return Bifurcation::doubling;
    if (before.unstable == after.unstable) return Bifurcation::none;
    return closure_.kind() == Closure::Kind::equilibrium ? Bifurcation::hopf : Bifurcation::torus;
  }

  Closure& closure_;
  std::array<double, 2> range_;
};

}  // namespace

Branch follow_orbit(const Scene& scene, std::optional<double> period,
                    std::optional<std::size_t> variable, std::array<double, 2> range,
                    const Progress& progress) {
  Flow flow(scene);
  // A drive of no strength has no period, so the orbit is first found with a very slight one.
  Scene first = scene;
  if (variable && !scene.model->drive_period(start_values(scene))) {
    first.values[std::string(scene.model->variables[*variable].name)] =
        Number(std::lerp(range[0], range[1], 1e-9));
    if (!scene.model->drive_period(start_values(first))) first = scene;
  }
  auto [closure, solution] = nearest_solution(first, flow, period);
  closure.sweep(solution, variable, range);
  Follower follower(closure, range);
  follower.follow(solution, progress);
  return std::move(follower.branch);
}

}  // namespace swingmap
