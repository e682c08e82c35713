#include "app/live/live_field.hpp"

#include <utility>

#include "app/live/collage.hpp"
#include "core/base/parallel.hpp"
#include "core/base/stopwatch.hpp"
#include "core/compute/records/records.hpp"
#include "core/compute/studies/detail.hpp"
#include "core/output/colour/painting.hpp"

namespace swingmap {
namespace {

/// Seconds of a deep view's survey between looks at what is wanted.
constexpr double longest_survey = 0.03;
/// A picture a tenth of a second old is about as good as one of every fourth cell.
constexpr double coarseness_a_second = 40;
/// One of other physics or colours is better only than none.
constexpr double other_look = 500;

bool covers(const Region& region, const Region& view) {
  const glm::dvec2 first = region.share_of(view.at({0, 0}));
  const glm::dvec2 last = region.share_of(view.at({1, 1}));
  return std::min(first.x, first.y) > -0.01 && std::max(last.x, last.y) < 1.01;
}

/// For each cell. Beside a step, that is far more on some engines than on others.
double seconds_to_paint(const std::shared_ptr<const Plan>& plan, const Presentation& presentation,
                        Engine& engine) {
  if (!presentation.colouring || presentation.miniatures) return 0;
  const Area area = BurstRunner::trial_area(*plan, engine);
  Ensemble trial(plan, engine, area);
  trial.prepare(area);
  trial.start(area);
  const auto colours = engine.make_planes(area, 1, Format::colour);
  double best = never;
  for (int tries = 0; tries < 4; ++tries) {
    engine.finish();
    const Stopwatch stopwatch;
    engine.sweep(area, [&](const Area& band) {
      paint_cells(trial, band, false, *presentation.colouring, *colours);
    });
    engine.finish();
    best = std::min(best, stopwatch.seconds());
  }
  return best / static_cast<double>(area.count());
}

}  // namespace

void LiveField::show(std::shared_ptr<const Plan> plan, const Presentation& presentation) {
  if (plan == plan_ && presentation == presentation_) return;
  const bool same_motion = plan_ && plan_->same_motion(*plan);
  if (!same_motion) {
    surveyed_ = {};
    bursts_.forget_patches();
  }
  const Size played = plan_ ? grid_size() : Size();
  const bool starts_again = plan_ && (plan->shortcuts != plan_->shortcuts ||
                                      (presentation.is_exact && !presentation_.is_exact));
  if (starts_again) ladder_.drop_shortcuts();
  bursts_.takes_shortcuts = !presentation.is_exact;
  if (!plan_ || plan_->kernel != plan->kernel) {
    const double rate = bursts_.calibrate(plan, *engine_);
    chooser_ = GridChooser(rate, rate * seconds_to_paint(plan, presentation, *engine_));
  }
  const bool looks_the_same = same_motion && plan_->domain->places == plan->domain->places &&
                              presentation.colouring == presentation_.colouring &&
                              presentation.miniatures == presentation_.miniatures &&
                              presentation.is_automatic == presentation_.is_automatic;
  presentation_ = presentation;
  plan_ = std::move(plan);
  time_ = std::min(time_, plan_->scene.last_time());
  choose_grid();
  if (!looks_the_same || starts_again || grid_size() != played ||
      aimed_->moment().time != latest_.time)
    outdate();
}

void LiveField::choose_grid() {
  const bool may_coarsen = presentation_.is_automatic && presentation_.speed > 0;
  ladder_.show(plan_, may_coarsen ? chooser_.coarseness_for(*plan_, presentation_.speed) : 1,
               presentation_.colouring && !presentation_.miniatures);
  aimed_ = &ladder_.grid(ladder_.aim(), time_);
}

void LiveField::outdate() {
  // Scaling a picture again and again would blur it.
  if (latest_.plan && (latest_.fresh_share > 0.3 || !earlier_.plan)) earlier_ = latest_;
  is_painted_ = false;
  smoothing_.reset();
}

void LiveField::jump_to(double time) {
  if (time == time_) return;
  time_ = time;
  choose_grid();
  outdate();
}

bool LiveField::survey(double time) {
  if (!plan_->is_deep()) return true;
  const std::int64_t step = moment_at(time, plan_->dt.value()).steps;
  surveyed_.share = 1;
  if (!surveyed_.chart || !surveyed_.chart->covers(step))
    surveyed_ = chart_toward(*plan_, step, longest_survey);
  return surveyed_.chart->covers(step);
}

SurveyStatus LiveField::survey_status() const {
  if (!surveyed_.chart) return {};
  const std::int64_t step = aimed_->moment().steps;
  return {surveyed_.share, static_cast<double>(surveyed_.chart->last_step()) * plan_->dt.value(),
          surveyed_.chart->covers(step) && surveyed_.chart->doubts(*plan_, step)};
}

BurstRunner::OnBand LiveField::painter(Planes& colours) const {
  return [this, &colours](const Area& band) {
    paint_cells(aimed_->ensemble(), band, false, *presentation_.colouring, colours);
    paint_cells(aimed_->ensemble(), band.overlap(aimed_->plan()->area_with_images()), true,
                *presentation_.colouring, colours);
  };
}

void LiveField::play_toward(double time, double seconds) {
  const Stopwatch stopwatch;
  if (!survey(time)) time = survey_status().time;
  if (time <= time_) return;
  const auto grids = ladder_.in_use(time_);
  double cells = 1;
  for (const auto& [coarseness, grid] : grids) cells += static_cast<double>(grid->ready().count());
  const double dt = plan_->dt.value();
  const auto from =
      static_cast<double>(landing_step(chart(), aimed_->moment().steps, moment_at(time, dt).steps));
  time_ = std::min(time, (from + std::ceil(bursts_.rate() * seconds / cells)) * dt);

  is_painted_ = false;
  smoothing_.reset();
  if (!aimed_->is_complete() || !presentation_.colouring || presentation_.miniatures) {
    for (const auto& [coarseness, grid] : grids) grid->play_to(time_, chart());
    return;
  }
  earlier_ = {};
  const std::shared_ptr<Planes> colours = pictures_.take(*engine_, grid_size());
  aimed_->play_to(time_, chart(), painter(*colours));
  latest_ = painted(colours, *aimed_->plan(), ladder_.aim());
  is_painted_ = true;
  const bool is_governed =
      presentation_.is_automatic && presentation_.speed > 0 && surveyed_.share == 1;
  if (is_governed) engine_->finish();
  if (is_governed && chooser_.note_picture(stopwatch.seconds())) {
    choose_grid();
    outdate();
  }
}

double LiveField::earlier_coarseness() const {
  if (!earlier_.plan) return never;
  const Plan& before = *earlier_.plan;
  const double scale = View(before.scene).cell.x / plan_->view.cell.x;
  if (before.scene.axes != plan_->scene.axes || !(scale > 1e-3 && scale < 1e3)) return never;
  // A change of step or precision alone leaves the old picture as good as it was.
  const bool same_look = before.scene.model == plan_->scene.model &&
                         before.view.off_axes() == plan_->view.off_axes() &&
                         earlier_.colouring->table() == presentation_.colouring->table() &&
                         earlier_.colouring->rule() == presentation_.colouring->rule() &&
                         before.kernel.map == plan_->kernel.map;
  return std::max(1.0, earlier_.coarseness * scale) + 0.01 +
         coarseness_a_second * std::abs(time_ - earlier_.time) + (same_look ? 0 : other_look);
}

void LiveField::catch_up(double seconds) {
  if (!survey(time_)) return;
  if (!aimed_->is_complete()) {
    const bool is_all_seen = presentation_.colouring && earlier_.plan &&
                             covers(earlier_.picture.region, plan_->view.region);
    ladder_.next_to_catch_up(time_, chart(), is_all_seen ? earlier_coarseness() : never)
        .catch_up(chart(), seconds, focus);
  } else if (smoothing()) {
    if (!smoothing_)
      smoothing_.emplace(plan_, aimed_->moment(), presentation_.colouring, *picture(true).colours,
                         *engine_, bursts_);
    if (!smoothing_->is_done()) smoothing_->work(chart(), seconds);
  }
  is_painted_ = false;
}

std::optional<double> LiveField::smoothing() const {
  const bool is_wanted = presentation_.is_automatic && presentation_.speed == 0;
  if (!is_wanted || !aimed_->is_complete() || (smoothing_ && smoothing_->is_done()))
    return std::nullopt;
  return smoothing_ ? smoothing_->share() : 0;
}

LiveField::Painted LiveField::painted(std::shared_ptr<const Planes> colours, const Plan& plan,
                                      double coarseness) const {
  return {{std::move(colours), plan.view.region, &plan != plan_.get(),
           smoothing_ ? smoothing_->samples() : 1},
          plan_,
          presentation_.colouring,
          time_,
          coarseness};
}

LiveField::Painted LiveField::collage() {
  const std::shared_ptr<Planes> colours = pictures_.take(*engine_, plan_->size());
  Collage collage(*engine_, *plan_, *presentation_.colouring, *colours);
  double earlier = earlier_coarseness();
  const auto add_earlier = [&] { collage.add(earlier_.picture, std::exchange(earlier, never)); };
  for (const auto& [coarseness, grid] : ladder_.in_use(time_)) {
    if (earlier < coarseness) add_earlier();
    collage.add(*grid);
  }
  if (earlier < never) add_earlier();
  collage.finish();
  Painted result = painted(colours, *plan_, collage.coarseness());
  result.fresh_share = collage.fresh_share();
  return result;
}

Picture LiveField::picture(bool every_cell) {
  if (!presentation_.colouring) return {};
  if (presentation_.miniatures) {
    if (aimed_->ready().is_empty()) return latest_.picture;
    if (!std::exchange(is_painted_, true))
      latest_ = {miniatures_of(aimed_->ensemble(), aimed_->ready())};
    latest_.time = time_;
    return latest_.picture;
  }
  if (is_painted_ && !(every_cell && latest_.picture.is_stand_in)) return latest_.picture;
  if (aimed_->is_complete()) earlier_ = {};
  if (!aimed_->is_complete() || (every_cell && ladder_.aim() > 1)) {
    latest_ = collage();
  } else {
    const std::shared_ptr<Planes> colours = pictures_.take(*engine_, grid_size());
    if (smoothing_) {
      colours->copy(smoothing_->picture(), colours->area);
    } else {
      engine_->sweep(aimed_->ready(), painter(*colours));
    }
    latest_ = painted(colours, *aimed_->plan(), ladder_.aim());
  }
  is_painted_ = true;
  return latest_.picture;
}

Field LiveField::values() const {
  Field field(plan_->size(), plan_->channels());
  const Area& ready = aimed_->ready();
  if (ladder_.aim() > 1 || ready.is_empty()) return field;
  const Field known = aimed_->ensemble().values(ready, chart());
  field.put(ready.corner, known);
  for_each_index(plan_->is_mirrored() ? ready.count() : 0, cells_a_task, [&](std::size_t i) {
    const Cell cell = ready.cell(i);
    const Cell image = plan_->mirror_of(cell);
    if (image != cell && plan_->is_computed(cell))
      mirror_values(*plan_, known.at(ready.local(cell)), field.at(image));
  });
  return field;
}

CellValues LiveField::values_of(Cell cell) const {
  CellValues found{cell, std::vector<double>(plan_->channels(), pending)};
  const glm::dvec2 share = (as_vector(cell) + 0.5) / as_vector(plan_->size());
  for (const auto& [coarseness, grid] : ladder_.in_use(time_)) {
    const Plan& plan = *grid->plan();
    const Cell closest{static_cast<int>(share.x * plan.size().columns),
                       static_cast<int>(share.y * plan.size().rows)};
    const Area computed{plan.is_computed(closest) ? closest : plan.mirror_of(closest), {1, 1}};
    if (!grid->ready().holds(computed)) continue;
    const Field own = grid->ensemble().values(computed, chart());
    found.values = own.values;
    if (!plan.is_computed(closest)) mirror_values(plan, own.values.data(), found.values.data());
    found.is_exact = coarseness == 1;
    break;
  }
  return found;
}

std::size_t LiveField::count_blown_up() const {
  if (aimed_->ready().is_empty()) return 0;
  const Area with_images = aimed_->ready().overlap(aimed_->plan()->area_with_images());
  const std::size_t own = aimed_->ensemble().count_blown_up(aimed_->ready());
  const std::size_t images = own > 0 ? aimed_->ensemble().count_blown_up(with_images) : 0;
  return (own + images) * plan_->size().count() / grid_size().count();
}

bool LiveField::is_flat() const {
  const auto grids = ladder_.in_use(time_);
  const Grid& coarsest = *grids.back().second;
  return coarsest.is_complete() &&
         swingmap::is_flat(*plan_, coarsest.ensemble().sample(coarsest.ready(), {32, 32}, chart()));
}

double LiveField::exact_share() const {
  double share = 0;
  for (const auto& [coarseness, grid] : ladder_.in_use(time_))
    share += (1 - share) * grid->share() * std::pow(ladder_.aim() / coarseness, 2);
  return aimed_->is_complete() ? 1 : std::min(share, 0.999);
}

}  // namespace swingmap
