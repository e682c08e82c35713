#include "app/live/smoothing.hpp"

#include "core/base/stopwatch.hpp"
#include "core/output/colour/painting.hpp"

namespace swingmap {
namespace {

/// A picture is clean once a round changes its channels by less than this on average, out of 255.
constexpr double unseen_change = 0.75;
/// No round after the first is begun that would take longer.
constexpr double longest_round = 15;
constexpr double most_samples_a_band = 1 << 22;

double mean_change(const std::vector<Rgba>& before, const std::vector<Rgba>& after) {
  double sum = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    sum += std::abs(before[i].r - after[i].r) + std::abs(before[i].g - after[i].g) +
           std::abs(before[i].b - after[i].b);
  }
  return sum / (3.0 * static_cast<double>(before.size()));
}

Area times(const Area& area, int factor) {
  return {{area.corner.column * factor, area.corner.row * factor},
          {area.size.columns * factor, area.size.rows * factor}};
}

}  // namespace

Smoothing::Smoothing(std::shared_ptr<const Plan> plan, const Moment& moment,
                     std::shared_ptr<const Colouring> colouring, const Planes& picture,
                     Engine& engine, BurstRunner& bursts)
    : plan_(std::move(plan)),
      moment_(moment),
      colouring_(std::move(colouring)),
      engine_(engine),
      bursts_(bursts),
      picture_(engine.make_planes(picture.area, 1, Format::colour)) {
  picture_->copy(picture, picture.area);
  begin_round(2);
}

std::vector<Rgba> Smoothing::some_pixels() const {
  constexpr int rows = 16;
  std::vector<Rgba> pixels;
  for (int i = 0; i < rows; ++i) {
    const Image row =
        picture_->image(picture_->area.rows((2 * i + 1) * plan_->size().rows / (2 * rows), 1));
    pixels.insert(pixels.end(), row.pixels.begin(), row.pixels.end());
  }
  return pixels;
}

void Smoothing::begin_round(int side) {
  const Size size = times(picture_->area, side).size;
  if (!engine_.fits({size.columns, 1})) return;
  side_ = side;
  fine_ = std::make_shared<const Plan>(resampled(*plan_, size));
  before_ = some_pixels();
  seconds_spent_ = 0;
  pixels_ = {};
}

void Smoothing::end_round() {
  finished_side_ = side_;
  fine_.reset();
  const double affordable = side_ * std::sqrt(longest_round / seconds_spent_);
  const auto next = static_cast<int>(std::min<double>({affordable, 2.0 * side_, most_supersample}));
  if (2 * next >= 3 * side_ && mean_change(before_, some_pixels()) > unseen_change)
    begin_round(next);
}

void Smoothing::begin_band(const Chart* chart, double seconds) {
  const Area all = plan_->computed_area();
  const auto steps = static_cast<double>(moment_.steps - landing_step(chart, 0, moment_.steps));
  const double wanted =
      std::clamp(bursts_.rate() * seconds / (steps + 50),
                 8.0 * static_cast<double>(engine_.least_batch()), most_samples_a_band);
  const double rows = std::ceil(wanted / (side_ * side_ * all.size.columns));
  pixels_ = all.rows(pixels_.end().row, static_cast<int>(std::min(rows, 256.0)));
  band_.emplace(fine_, engine_, times(pixels_, side_));
  band_->prepare(band_->area());
  arrival_ = bursts_.start(*band_, band_->area(), moment_.steps);
}

void Smoothing::paint_band() {
  const auto samples = engine_.make_planes(band_->area(), 1, Format::colour);
  paint_cells(*band_, band_->area(), false, *colouring_, *samples);
  paint_averaged(engine_, *samples, side_, pixels_, *picture_);
  const Area with_images = pixels_.overlap(plan_->area_with_images());
  if (with_images.is_empty()) return;
  samples->area = fine_->reflected(band_->area());
  paint_cells(*band_, band_->area(), true, *colouring_, *samples);
  paint_averaged(engine_, *samples, side_, plan_->reflected(with_images), *picture_);
}

void Smoothing::work(const Chart* chart, double seconds) {
  const Stopwatch stopwatch;
  if (!band_) begin_band(chart, seconds);
  const bool is_here = bursts_.receive(*band_, arrival_, seconds);
  if (is_here)
    arrival_.step =
        bursts_.advance(*band_, band_->area(), arrival_.step, moment_, chart, 1.5 * seconds);
  if (is_here && arrival_.step == moment_.steps) {
    paint_band();
    band_.reset();
  }
  seconds_spent_ += stopwatch.seconds();
  if (share() == 1) end_round();
}

double Smoothing::share() const {
  return static_cast<double>(band_ ? pixels_.corner.row : pixels_.end().row) /
         plan_->computed_area().size.rows;
}

}  // namespace swingmap
