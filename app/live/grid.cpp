#include "app/live/grid.hpp"

#include <utility>

#include "core/base/stopwatch.hpp"

namespace swingmap {
namespace {

/// Starting and showing a cell costs about as much as this many steps.
constexpr double handling_steps = 24;
/// The next strip may gain nothing by shortcuts, however much the last one did.
constexpr double most_gain = 8;

/// How far on the old starts along an axis lie among the new, and a run of new ones that match.
struct Alignment {
  int shift = 0;
  int first = 0;
  int end = 0;

  Alignment(const std::vector<double>& before, const std::vector<double>& after) {
    const auto count = static_cast<int>(before.size());
    if (count > 1) {
      const double cells = (before[0] - after[0]) / (before.back() - before[0]) * (count - 1);
      shift = std::abs(cells) < most_cells_across ? static_cast<int>(std::lround(cells)) : 0;
    }
    for (int i = 0, run = 0; i < std::ssize(after); ++i) {
      if (i - shift < 0 || i - shift >= count || before[i - shift] != after[i]) {
        run = i + 1;
      } else if (i + 1 - run > end - first) {
        first = run;
        end = i + 1;
      }
    }
  }
};

/// About `wanted` cells within `bounds` that make `ready` a larger rectangle, toward `middle`.
Area next_strip(const Area& ready, const Area& bounds, Cell middle, double wanted) {
  const auto at_most = [](double count, int most) {
    return static_cast<int>(std::clamp<double>(std::ceil(count), 1, most));
  };
  const Cell end = bounds.end();
  if (ready.is_empty()) {
    const int columns =
        at_most(std::max(std::sqrt(wanted), wanted / bounds.size.rows), bounds.size.columns);
    const int rows = at_most(wanted / columns, bounds.size.rows);
    return {{std::clamp(middle.column - columns / 2, bounds.corner.column, end.column - columns),
             std::clamp(middle.row - rows / 2, bounds.corner.row, end.row - rows)},
            {columns, rows}};
  }
  const auto [left, top] = ready.corner;
  const auto [right, bottom] = ready.end();
  const int across = at_most(wanted / ready.size.rows, bounds.size.columns);
  const int down = at_most(wanted / ready.size.columns, bounds.size.rows);
  const std::array<std::pair<int, Area>, 4> sides{
      {{middle.row - top, Area::between({left, top - down}, {right, top})},
       {bottom - middle.row, Area::between({left, bottom}, {right, bottom + down})},
       {middle.column - left, Area::between({left - across, top}, {left, bottom})},
       {right - middle.column, Area::between({right, top}, {right + across, bottom})}}};
  const auto nearest = std::ranges::min(sides, {}, [&](const auto& side) {
    return std::pair(side.second.overlap(bounds).is_empty(), side.first);
  });
  return nearest.second.overlap(bounds);
}

}  // namespace

void Grid::show(std::shared_ptr<const Plan> plan) {
  if (!ensemble_ || !plan_->same_motion(*plan)) {
    ensemble_.reset();
    checkpoints_.clear();
    has_shortcuts_ = false;
    ready_ = {};
    strip_.reset();
  } else if (plan_->domain->places != plan->domain->places ||
             plan_->computed_area() != plan->computed_area()) {
    pan_to(plan);
  } else {
    ensemble_->renumber(plan, {});
  }
  plan_ = std::move(plan);
  checkpoints_.space_for(*plan_);
  if (ready_.is_empty())
    moment_ = moment_at(std::min(moment_.time, plan_->scene.last_time()), plan_->dt.value());
}

void Grid::pan_to(const std::shared_ptr<const Plan>& plan) {
  const Alignment across(plan_->domain->places[0], plan->domain->places[0]);
  const Alignment down(plan_->domain->places[1], plan->domain->places[1]);
  const Cell shift{across.shift, down.shift};
  const Area kept = Area::between({across.first, down.first}, {across.end, down.end})
                        .overlap(plan->computed_area());
  const Area own = ready_.moved(shift).overlap(kept);
  // The two halves of a mirrored view make one rectangle only once it is complete.
  const Area images = plan_->is_mirrored() && is_complete()
                          ? plan_->reflected(ready_).moved(shift).overlap(kept)
                          : Area();
  std::optional<Ensemble> before = std::exchange(ensemble_, std::nullopt);
  ready_ = {};
  strip_.reset();
  checkpoints_.renumber(shift, kept);
  if (kept.is_empty()) return checkpoints_.clear();

  ensemble_.emplace(plan, engine_, plan->computed_area());
  if (!images.is_empty())
    ensemble_->take_mirrored(*before, plan_->reflected(images.moved({-shift.column, -shift.row})),
                             images);
  before->renumber(plan, shift);
  ensemble_->take(*before, own);
  ready_ = own.hull(images);
  if (!ready_.is_empty()) bursts_.advance(*ensemble_, ready_, moment_.steps, moment_, nullptr, 0);
}

void Grid::jump_to(double time) {
  if (time == moment_.time) return;
  if (ensemble_) checkpoints_.keep_aside(*ensemble_, ready_, moment_.steps);
  ready_ = {};
  strip_.reset();
  moment_ = moment_at(time, plan_->dt.value());
}

std::int64_t Grid::carry(const Area& part, std::int64_t from, const Chart* chart, double seconds,
                         const BurstRunner::OnBand& on_band) {
  const std::int64_t stop = checkpoints_.next_after(landing_step(chart, from, moment_.steps));
  const std::int64_t reached =
      stop < moment_.steps
          ? bursts_.step_toward(*ensemble_, part, from, stop, chart, seconds)
          : bursts_.advance(*ensemble_, part, from, moment_, chart, seconds, on_band);
  checkpoints_.offer(*ensemble_, part, reached);
  return reached;
}

void Grid::play_to(double time, const Chart* chart, const BurstRunner::OnBand& on_band) {
  std::int64_t step = std::exchange(moment_, moment_at(time, plan_->dt.value())).steps;
  if (ready_.is_empty()) return;
  do {
    step = carry(ready_, step, chart, never, on_band);
  } while (step < moment_.steps);
}

const Checkpoints::Checkpoint* Grid::next_source() const {
  return checkpoints_.latest(ready_, moment_.steps, ready_.count() + 1);
}

double Grid::seconds_a_cell(const Chart* chart) const {
  const Checkpoints::Checkpoint* const source = next_source();
  const std::int64_t from =
      landing_step(chart, source != nullptr ? source->step : 0, moment_.steps);
  const double gain = has_shortcuts_ && source == nullptr ? std::min(bursts_.gain(), most_gain) : 1;
  return (static_cast<double>(moment_.steps - from) / gain + handling_steps) / bursts_.rate();
}

double Grid::seconds_left(const Chart* chart) const {
  return static_cast<double>(plan_->computed_area().count() - ready_.count()) *
         seconds_a_cell(chart);
}

double Grid::share() const {
  return static_cast<double>(ready_.count()) / static_cast<double>(plan_->computed_area().count());
}

void Grid::begin_strip(const Chart* chart, double seconds, glm::dvec2 focus) {
  if (!ensemble_) ensemble_.emplace(plan_, engine_, plan_->computed_area());
  const Checkpoints::Checkpoint* const source = next_source();
  const double wanted =
      std::max(seconds / seconds_a_cell(chart), static_cast<double>(engine_.least_batch()));
  const Cell aim{static_cast<int>(focus.x * plan_->size().columns),
                 static_cast<int>(focus.y * plan_->size().rows)};
  const Area area = next_strip(ready_, source != nullptr ? source->held : plan_->computed_area(),
                               plan_->is_computed(aim) ? aim : plan_->mirror_of(aim), wanted);
  ensemble_->prepare(area);
  if (source != nullptr) {
    ensemble_->records().copy(*source->records, area);
    strip_ = {area, source->step};
  } else {
    strip_ = bursts_.start(*ensemble_, area, moment_.steps);
    has_shortcuts_ = has_shortcuts_ || strip_->shortcut;
  }
}

void Grid::catch_up(const Chart* chart, double seconds, glm::dvec2 focus) {
  const Stopwatch stopwatch;
  while (!is_complete()) {
    if (!strip_) begin_strip(chart, seconds, focus);
    const bool is_here = bursts_.receive(*ensemble_, *strip_, seconds);
    if (is_here) strip_->step = carry(strip_->area, strip_->step, chart, 1.5 * seconds, {});
    const bool has_arrived = is_here && strip_->step == moment_.steps;
    if (has_arrived) ready_ = ready_.hull(std::exchange(strip_, std::nullopt)->area);
    if (stopwatch.seconds() > (has_arrived ? 0.5 : 1.5) * seconds) return;
  }
}

}  // namespace swingmap
