#include "core/compute/laps/box_builder.hpp"

#include <glm/common.hpp>
#include <map>

#include "core/base/parallel.hpp"
#include "core/base/recent.hpp"

namespace swingmap {

namespace {

/// As a share of the view's width: a thousandth of a cell in a picture 1,000 cells wide.
constexpr double fit_tolerance = 1e-6;

/// About what rounding leaves in a real lap, and in a higher box whose nodes go by fitted ones.
constexpr std::array<double, 2> rounding_floors{2e-13, 2e-14};
/// A fair fit that misses the tolerance serves pendulums that are on their way out. Their nudges
/// are larger than a regular one's, which is about this.
constexpr double regular_growth = 3e3;
/// The sample's visits to a box before it is fitted, at level 0 and above.
constexpr std::array<int, 2> visits_to_fit{3, 8};
/// Each level's window is this many times narrower than the last.
constexpr double window_ratio = 4;
constexpr double widest_window = 0.02;
/// So many rounds give a level the boxes that the next is fitted from.
constexpr std::size_t rounds_a_level = 24;
/// The most leaps of lower levels that a box stands for.
constexpr std::size_t longest_return = 48;

double width_in_units(const Plan& plan) {
  const View& view = plan.view;
  return std::min({1.0, view.region.span.x / plan.kernel.units.of(view.axes[0]),
                   view.region.span.y / plan.kernel.units.of(view.axes[1])});
}

FlightCare care_for(const Plan& plan) {
  const double tolerance = plan.tolerance.value();
  return {std::max(tolerance, std::min(3e-4 * width_in_units(plan), 3e-6)), tolerance};
}

}  // namespace

/// The fits of level 0 depend only on their gate and their box, so they serve view after view.
struct BoxBuilder::FitStore {
  /// About 60 MB.
  static constexpr std::size_t most_fits = 20'000;

  explicit FitStore(const Gate& gate, double tolerance) : stepping(gate, {tolerance, tolerance}) {}

  ReturnMaps stepping;  ///< It has no boxes.
  std::mutex mutex;
  std::map<std::array<double, 3>, std::shared_ptr<const LapFit>> fits;  ///< By their middles.
};

BoxBuilder::BoxBuilder(const Gate& gate, const Plan& plan, std::vector<LapRecord> sample)
    : maps_(gate, care_for(plan)),

      tolerance_(fit_tolerance * width_in_units(plan)) {
  static RecentAnswers<std::pair<Gate, double>, std::shared_ptr<FitStore>, 4> stores;
  const double node_tolerance =
      plan.tolerance.value() >= 1e-8
          ? 1e-8
          : std::min(plan.tolerance.value(), plan.tolerance.value() >= 1e-10 ? 1e-10 : 1e-12);
  store_ = stores.get({gate, node_tolerance},
                      [&] { return std::make_shared<FitStore>(gate, node_tolerance); });

  // Symmetric orbits lie where Gate::aside is 0, which a third keeps off the edge of every box.
  const double reach = gate.is_driven() ? 32 : 2;
  const double depth = gate.is_driven() ? 1e-3 : reach;
  add_level({glm::dvec3(depth, reach, reach) / 3.0, {depth, reach, reach}});

  maps_.advance(sample, {.time = std::numeric_limits<double>::min(), .most_rounds = 1});
  glm::dvec3 low(never);
  glm::dvec3 high(-never);
  for (const LapRecord& record : sample) {
    if (record.status != LapRecord::Status::on_gate) continue;
    low = glm::min(low, glm::dvec3(record.phase.point));
    high = glm::max(high, glm::dvec3(record.phase.point));
  }
  const glm::dvec3 half = 0.55 * (high - low);
  if (!(std::max(half.y, half.z) > 0)) return;
  for (double radius = std::max(half.y, half.z) * 1.5; radius < widest_window;
       radius *= window_ratio) {
    // The energy is kept, so a window need be no deeper than the view; but a thin one has rough
    // slopes.
    const glm::dvec3 own(std::max(half.x, radius / 64), radius, radius);
    windows_.push_back({(low + high) / 2.0 + glm::dvec3(0, 0, radius / 3), own});
  }
}

void BoxBuilder::add_level(const LapBox& window) {
  sites_.push_back({window.half, static_cast<std::uint8_t>(maps_.levels.size())});
  maps_.levels.push_back({window, static_cast<int>(maps_.nodes.size())});
  maps_.nodes.push_back({window.middle});
}

int BoxBuilder::box_wanted_by(const LapRecord& record) {
  if (record.status != LapRecord::Status::on_gate) return ReturnMaps::none;
  const Units& units = maps_.gate.kernel.units;
  for (std::size_t level = std::min<std::size_t>(maps_.levels.size(), record.ceiling);
       level-- > 0;) {
    const int leaf = maps_.leaf_at(level, record.phase.point);
    if (leaf == ReturnMaps::none) continue;
    if (maps_.suits(maps_.nodes[leaf].fit, record)) break;
    Site& site = sites_[leaf];
    site.visitor = record.phase.point;
    // One that has long been regular will be back.
    if (level == 0 && record.time > 10 * units.short_run() &&
        record.sum < 1e-3 * survival_limit(*maps_.gate.model, units, record.time))
      site.visits += visits_to_fit[0];
    if (!site.is_settled && ++site.visits >= visits_to_fit.at(level > 0 ? 1 : 0)) return leaf;
  }
  return ReturnMaps::none;
}

LapWork BoxBuilder::advance(std::span<LapRecord> sample, double time) {
  LapWork work;
  for (;;) {
    std::vector<int> wanted;
    std::vector<std::size_t> places;
    std::vector<LapRecord> moving;
    for (std::size_t i = 0; i < sample.size(); ++i) {
      if (!sample[i].is_due(time)) continue;
      if (const int box = box_wanted_by(sample[i]); box != ReturnMaps::none) {
        wanted.push_back(box);
      } else {
        places.push_back(i);
        moving.push_back(sample[i]);
      }
    }
    if (wanted.empty() && moving.empty()) return work;
    std::ranges::sort(wanted);
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    build(wanted);
    work += maps_.advance(moving, {.time = time, .most_rounds = 1}, 160);
    for (std::size_t i = 0; i < places.size(); ++i) sample[places[i]] = moving[i];
    if (wanted.size() >= moving.size() || ++rounds_ % rounds_a_level != 0) continue;
    // A higher box that is seldom visited would save less than it costs to find.

    for (Site& site : sites_) site.visits = site.level > 0 ? site.visits * 3 / 4 : site.visits;
    if (windows_.empty()) continue;
    add_level(windows_.back());
    windows_.pop_back();
  }
}

void BoxBuilder::build(std::span<const int> wanted) {
  std::vector<std::shared_ptr<const LapFit>> found(wanted.size());
  for_each_index(wanted.size(), 1, [&](std::size_t i) { found[i] = fit_of(wanted[i]); });
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    Site& site = sites_[wanted[i]];
    // The next visitor may come back, or lower levels may by then bring it back in fewer leaps.
    site.is_settled = found[i] != nullptr;
    site.visits = 0;
    if (!found[i]) continue;
    const double error = found[i]->error;
    const std::size_t higher = site.level > 0 ? 1 : 0;
    // Steps differ from node to node, which leaves a noise that no halving mends.
    const bool is_noise =
        error < 10 * store_->stepping.care.later && error > site.errors_above.at(higher) / 8;
    const bool is_good = is_noise || error < std::max(tolerance_, rounding_floors.at(higher));
    if (is_good || found[i]->is_fair) {
      maps_.nodes[wanted[i]].fit = static_cast<int>(maps_.fits.size());
      maps_.fits.push_back(
          {found[i], site.level, is_good ? 0 : std::pow(regular_growth * error / tolerance_, 2)});
    }
    if (!is_good) split(wanted[i], *found[i]);
  }
}

std::shared_ptr<const LapFit> BoxBuilder::fit_of(int node) const {
  const LapBox box{maps_.nodes[node].middle, sites_[node].half};
  if (sites_[node].level > 0) {
    std::optional<LapFit> fit = fit_higher_level(box, sites_[node]);
    return fit ? std::make_shared<const LapFit>(std::move(*fit)) : nullptr;
  }
  const std::array key{box.middle.x, box.middle.y, box.middle.z};
  std::unique_lock lock(store_->mutex);
  if (const auto known = store_->fits.find(key); known != store_->fits.end()) return known->second;
  lock.unlock();
  auto fit = std::make_shared<const LapFit>(fit_first_level(box));
  lock.lock();
  if (store_->fits.size() == FitStore::most_fits) store_->fits.clear();
  return store_->fits[key] = fit;
}

LapFit BoxBuilder::fit_first_level(const LapBox& box) const {
  const ReturnMaps& stepping = store_->stepping;
  const Gate& gate = stepping.gate;
  // No lap fits so large a box.
  if (std::max(box.half.y, box.half.z) > (gate.is_driven() ? 1 : 0.1)) return {box};
  LapRecord middle{.phase = {{box.middle, 0}}, .status = LapRecord::Status::on_gate};
  stepping.advance({&middle, 1},
                   {.time = std::max(2 * gate.period, 100 * gate.tick), .most_rounds = 1});
  if (middle.status != LapRecord::Status::on_gate) return {box};
  return fit_lap(gate, box, {box.middle, middle.time},
                 [&](std::span<LapRecord> records, double from, double to) {
                   stepping.advance(records, {from, to}, 64);
                 });
}

std::optional<LapFit> BoxBuilder::fit_higher_level(const LapBox& box, const Site& site) const {
  const auto level = static_cast<std::size_t>(site.level);
  const LapBox& window = maps_.levels[level].window;
  LapRecord middle{.phase = {{site.visitor, 0}}, .status = LapRecord::Status::on_gate};
  std::size_t leaps = 0;
  do {
    const double before = middle.time;
    maps_.advance({&middle, 1},
                  {.time = never, .may_step = false, .most_rounds = 1, .levels = level});
    if (middle.time == before || ++leaps > longest_return) return std::nullopt;
  } while (maps_.leaf_at(level, middle.phase.point) == ReturnMaps::none);
  // One leap gains nothing, though other parts of a large box may take more.
  if (leaps == 1) return LapFit{.box = box, .splits = glm::bvec3(box.half.y > window.half.y / 4)};
  return fit_lap(maps_.gate, box, {site.visitor, middle.time},
                 [&](std::span<LapRecord> records, double from, double to) {
                   maps_.advance(records, {from, to, false, 6 * longest_return, level});
                 });
}

void BoxBuilder::split(int node, const LapFit& fit) {
  const Site site = sites_[node];
  const glm::dvec3 middle = maps_.nodes[node].middle;
  const double longest = std::max({site.half.x, site.half.y, site.half.z});
  if (longest < 1e-4 * std::min(1e-2, maps_.levels[site.level].window.half.y)) return;
  std::vector<glm::dvec3> middles{middle};
  Site part{site.half, site.level, {fit.error, site.errors_above[0]}};
  for (int axis = 0; axis < 3; ++axis) {
    // Where nothing is known, a thin side is left alone.
    const bool is_thin =
        fit.numbers.empty() && glm::all(fit.splits) && site.half[axis] < longest / 3;
    if (!fit.splits[axis] || is_thin || (axis == Gate::energy && maps_.gate.is_driven())) continue;
    part.half[axis] /= 2;
    const std::size_t count = middles.size();
    maps_.nodes[node].strides.at(axis) = static_cast<std::uint8_t>(count);
    for (std::size_t i = 0; i < count; ++i) {
      middles.emplace_back(glm::dvec3(middles[i]))[axis] += part.half[axis];
      middles[i][axis] -= part.half[axis];
    }
  }
  if (middles.size() == 1) return;
  maps_.nodes[node].children = static_cast<int>(maps_.nodes.size());
  for (const glm::dvec3& own : middles) {
    maps_.nodes.push_back({.middle = own, .fit = maps_.nodes[node].fit});
    sites_.push_back(part);
  }
  // A fit that is nearly good enough is worth finishing.
  if (site.level > 0 && fit.is_fair) {
    for (Site& child : std::span(sites_).last(middles.size())) child.visits = visits_to_fit[1] - 2;
  }
}

}  // namespace swingmap
