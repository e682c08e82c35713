#include "core/compute/studies/detail.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/compute/deep/atlas.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/records/records.hpp"
#include "core/compute/runs/runner.hpp"
#include "core/compute/studies/spread.hpp"

namespace swingmap {
namespace {

constexpr int coarse_side = 32;
// These are in the pendulum's natural time, about a third of a second by default.
constexpr double leg_time = 0.25;
constexpr double patience = 1000;
constexpr double longest_search = 16 * patience;
constexpr double unfolding = 20;  ///< From the first detail to the last that is waited for.
constexpr double wait_for_events = 100;

/// Shear on an island doubles the spread as the time doubles; chaos does far more.
constexpr double chaotic_growth = 50;
/// In radians: across the view when detail starts, and between neighbours when there is plenty.
constexpr double first_parting = 2;
constexpr double full_parting = 0.6;
constexpr double most_events = 0.85;
constexpr double least_contrast = 0.02;

Plan coarse_copy(const Plan& plan) {
  if (plan.kernel.coupled)
    throw InputError("a coupled field has a fixed grid, with no more detail to find. Give a time.");
  Scene scene = plan.settled_scene();
  fix_spans(scene);
  scene.size = {coarse_side, coarse_side};
  scene.volume.reset();
  return Plan(scene);
}

/// Runs the coarse copy, and watches its pendulums part.
class DetailSearch {
 public:
  DetailSearch(const Plan& plan, const Progress& progress)
      : plan_(coarse_copy(plan)), tick_(plan.view.tick()), progress_(progress) {}

  Detail run() {
    double next_check = patience * tick_ / 2;
    double spread_before = 0;
    while (!is_ripe() && time() < longest_search * tick_) {
      advance();
      if (time() < next_check) continue;
      if (spread_before > 0 && spread_ < chaotic_growth * spread_before) break;
      if (spread_ == 0) break;
      spread_before = spread_;
      next_check *= 2;
    }
    return verdict();
  }

 private:
  [[nodiscard]] double time() const { return static_cast<double>(batch_.step) * plan_.dt.value(); }
  [[nodiscard]] bool has_events() const { return plan_.kernel.map->has_event(); }
  [[nodiscard]] const double* record(int i) const {
    return &batch_.records[static_cast<std::size_t>(i) * plan_.kernel.record_size()];
  }

  void advance() {
    const auto report = [&](double /*share*/) {
      const double parted = 1 - std::log(spread_) / std::log(std::min(span_.x, 0.1));
      progress_(parted > 0 ? std::min(parted, 1.0) : 0);
    };
    const auto steps = static_cast<std::int64_t>(std::ceil(leg_time * tick_ / plan_.dt.value()));
    std::int64_t goal = batch_.step + steps;
    if (plan_.is_deep()) {
      // Nothing shows before the hand-over, so legs can be long until then.
      const std::int64_t far = batch_.step + 64 * steps;
      const auto chart = chart_covering(plan_, far, report);
      goal = std::max(goal, std::min(far, chart->last_step()));
      if (const Chart::Sheet* const sheet = chart->sheet_before(goal)) {
        const glm::dvec2 share = span_ / plan_.tile().reach;
        spread_ = std::max(spread_, sheet->spread * std::min(share.x, share.y));
      }
    }
    runner_.advance(batch_, goal, report);
    measure();
  }

  /// A pendulum that has blown up is as far from its neighbour as can be. An impossible one never
  /// ran, and so parts from nothing.
  [[nodiscard]] double gap_between(int one, int other) const {
    const double gap =
        angle_gap(*plan_.kernel.model, record(one), record(other), plan_.kernel.units);
    if (!std::isnan(gap)) return gap;
    const auto is_possible = [&](int i) { return can_exist(plan_.constants_at(batch_.cells[i])); };
    return is_possible(one) && is_possible(other) ? pi : 0;
  }

  void measure() {
    parting_ = 0;
    retired_ = 0;
    for (const auto& [along, across] : {std::pair(1, coarse_side), std::pair(coarse_side, 1)}) {
      double sum = 0;
      for (int line = 0; line < coarse_side; ++line) {
        double length = 0;
        for (int i = line * across; i < line * across + (coarse_side - 1) * along; i += along) {
          if (!is_running(plan_.kernel, record(i)) || !is_running(plan_.kernel, record(i + along)))
            continue;
          length += gap_between(i, i + along);
        }
        // Below this a deep view's records differ only by rounding.
        if (length > 1e-9 || !plan_.is_deep()) spread_ = std::max(spread_, length);
        sum += length;
      }
      parting_ = std::max(parting_, sum / (coarse_side * (coarse_side - 1)));
    }
    for (int i = 0; i < coarse_side * coarse_side; ++i)
      retired_ += is_running(plan_.kernel, record(i)) ? 0 : 1;
    if (spread_ > first_parting) parted_at_ = std::min(parted_at_, time());
  }

  [[nodiscard]] bool is_ripe() const {
    if (has_events()) {
      return retired_ > most_events * coarse_side * coarse_side ||
             time() > parted_at_ + wait_for_events * tick_;
    }
    return parting_ > full_parting || time() > parted_at_ + unfolding * tick_;
  }

  Detail verdict() {
    Detail detail{"", {}, Field(plan_.size(), plan_.channels()), plan_.kernel.map};
    runner_.read(batch_, {time(), batch_.step, 0}, detail.coarse.values);
    double shown = time();
    if (has_events()) {
      double last = 0;
      for (const double value : detail.coarse.values)
        last = value < never ? std::max(last, value) : last;
      // A view that no more events come in is complete soon after the last.
      shown = std::min(shown, (std::ceil(last / plan_.dt.value()) + 32) * plan_.dt.value());
    }
    detail.time = Number(Number::parse(fmt::format("{:.12g}", shown)).value());
    if (has_events() ? !is_flat(plan_, detail.coarse) : parted_at_ < never) return detail;

    const double first = detail.coarse.values.front();
    if (has_events() && std::isfinite(first)) {
      detail.why_none = fmt::format(
          "No detail will come on this map: the {} is {:.3f} s all over the view. Zoom out to an "
          "edge, or show the angles.",
          plan_.kernel.map->quantity, first);
    } else if (has_events() && (parted_at_ < never || retired_ > 0)) {
      detail.why_none = fmt::format(
          "No detail comes on this map: the whole view shows \"{}\". Zoom out, or show the angles.",
          plan_.kernel.map->never);
    } else {
      detail.why_none = fmt::format(
          "No detail will come here: after {:.0f} s these pendulums are still together, {}. Zoom "
          "out and try elsewhere.",
          time(),
          plan_.kernel.lossy ? "held by damping"
                             : "so this view lies inside an island of stability");
    }
    return detail;
  }

  Plan plan_;
  glm::dvec2 span_ = plan_.view.region.span;
  double tick_;
  const Progress& progress_;
  CpuEngine engine_;
  StepMeter meter_;
  Runner runner_{plan_, engine_, meter_};
  Batch batch_ = runner_.start(cells_of(plan_.size()));
  double spread_ = 0;   ///< The most that angles have yet varied across the view.
  double parting_ = 0;  ///< The mean gap between neighbours now.
  int retired_ = 0;
  double parted_at_ = never;
};

}  // namespace

std::optional<std::array<Number, 2>> Detail::range() const {
  if (fitted) return fitted;
  std::vector<double> values = coarse.values;
  std::erase_if(values, [](double value) { return !(value > 0 && value < never); });
  if (coarse.channels > 1 || map->has(Part::turns) || map->counts_springs || values.empty())
    return std::nullopt;
  std::ranges::sort(values);
  const double low = values[values.size() / 100];
  const double high = values[values.size() - 1 - values.size() / 100];
  if (high - low < 1e-6 * high) return std::nullopt;
  const Big slack = big(std::min(low, high - low) / 50);
  return {{number_near(big(low), slack), number_near(big(high), slack)}};
}

void Detail::apply_to(Scene& scene, bool fits_range) const {
  scene.time = time;
  scene.end_time.reset();
  if (const auto own = range(); own && fits_range) scene.range = own;
}

Detail find_detail(const Plan& plan, const Progress& progress) {
  if (!plan.kernel.map->deepens || plan.kernel.coupled) return DetailSearch(plan, progress).run();
  const std::shared_ptr<const Sounding> sounding = sounding_of(plan, progress);
  return {.time = Number(sounding->depth),
          .map = plan.scene.map,
          .fitted = shore_spread(*sounding, sounding->depth).fitted};
}

double contrast(const Plan& plan, const double* a, const double* b) {
  if (!std::isfinite(*a) || !std::isfinite(*b))
    return std::isfinite(*a) || std::isfinite(*b) ? 1 : 0;
  if (plan.gives_state()) {
    const double gap = angle_gap(*plan.kernel.model, a, b, plan.kernel.units);
    return std::isnan(gap) ? 1 : gap;
  }
  if (plan.kernel.map->has(Part::turns)) return std::equal(a, a + plan.channels(), b) ? 0 : 1;
  // In seconds for an event; a share of the value otherwise.
  const double unit = plan.kernel.map->has_event() ? 1 : 0.01 * std::abs(*a) + 1e-300;
  return std::min(1.0, std::abs(*a - *b) / unit);
}

bool is_flat(const Plan& plan, const Field& field) {
  for (int i = 0; i < coarse_side * coarse_side; ++i) {
    const Cell cell{i % coarse_side * (field.size.columns - 1) / (coarse_side - 1),
                    i / coarse_side * (field.size.rows - 1) / (coarse_side - 1)};
    if (contrast(plan, field.at({0, 0}), field.at(cell)) > least_contrast) return false;
  }
  return true;
}

}  // namespace swingmap
