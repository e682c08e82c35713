#include "core/engine/compute_map.hpp"

#include <algorithm>

#include "core/deep/atlas.hpp"
#include "core/maps/records.hpp"

namespace swingmap {
namespace {

/// Rows `top` up to `bottom`. Cells whose mirror image lies in the band too are copied from it.
Field compute_band(const Plan& plan, Runner& runner, int top, int bottom,
                   const Progress& progress) {
  Field band({plan.size().columns, bottom - top}, plan.channels());
  std::vector<Cell> cells;
  for (int row = top; row < bottom; ++row) {
    for (int column = 0; column < band.size.columns; ++column) {
      if (plan.is_computed({column, row})) cells.push_back({column, row});
    }
  }
  const Moment moment = moment_at(plan.scene.time.value(), plan.dt.value());
  Batch batch = runner.start(std::move(cells));
  runner.advance(batch, moment.steps, progress);
  std::vector<double> values;
  runner.read(batch, moment, values);
  for (std::size_t i = 0; i < batch.cells.size(); ++i) {
    const Cell cell = batch.cells[i];
    const Cell mirror = plan.mirror_of(cell);
    const double* const value = &values[i * band.channels];
    if (mirror.row < bottom) mirror_values(plan, value, band.at({mirror.column, mirror.row - top}));
    std::copy_n(value, band.channels, band.at({cell.column, cell.row - top}));
  }
  return band;
}

Field mirrored(const Plan& plan, const Field& band) {
  Field result(band.size, band.channels);
  for (int row = 0; row < band.size.rows; ++row) {
    for (int column = 0; column < band.size.columns; ++column) {
      mirror_values(plan, band.at({column, row}),
                    result.at({plan.mirror_of({column, 0}).column, band.size.rows - 1 - row}));
    }
  }
  return result;
}

/// A rough share of a deep map's time that goes to its survey, for the progress bar.
double survey_share(const Plan& plan) {
  const double as_cells = 0.5 * std::pow(static_cast<double>(plan.tile->bits()), 2);
  return as_cells / (as_cells + static_cast<double>(plan.size().count()));
}

}  // namespace

MapSummary compute_bands(const Plan& plan, Engine& engine, int row_multiple, const BandSink& sink,
                         const Progress& whole) {
  const int columns = plan.size().columns;
  const int rows = plan.size().rows;
  const auto cells_a_band =
      static_cast<int>(std::max<std::size_t>(1 << 16, 16 * engine.least_batch()));
  const int height =
      plan.network ? rows : std::max(1, cells_a_band / columns / row_multiple) * row_multiple;
  MapSummary summary;
  std::shared_ptr<const Chart> chart;
  const double surveying = plan.tile ? survey_share(plan) : 0;
  if (plan.tile) {
    const std::int64_t steps = moment_at(plan.scene.time.value(), plan.dt.value()).steps;
    chart = chart_covering(plan, steps, stage_of(whole, 0, surveying));
    summary.before_hand_over = steps <= chart->last_step();
    summary.doubtful = chart->doubts(plan, steps);
  }
  const Progress progress = stage_of(whole, surveying, 1);
  StepMeter meter;
  Runner runner(plan, engine, meter, chart);
  const auto emit = [&](int first_row, const Field& band) {
    for (std::size_t i = 0; i < band.values.size(); i += band.channels) {
      summary.blown_up += is_blown_up(band.values[i]) ? 1 : 0;
    }
    sink(first_row, band);
  };

  // Rows from `top` up to `end` remain. With a mirror, each band also fills one at the far end,
  // until a last one straddles the middle.
  for (int top = 0, end = rows; top < end;) {
    const bool paired = plan.mirror_y && end - top > 2 * height;
    const int bottom = paired || !plan.mirror_y ? std::min(top + height, end) : end;
    const int next_end = paired ? end - height : end;
    const auto share = [&](int left) { return 1 - static_cast<double>(left) / rows; };
    const Field band = compute_band(plan, runner, top, bottom,
                                    stage_of(progress, share(end - top), share(next_end - bottom)));
    emit(top, band);
    if (paired) emit(next_end, mirrored(plan, band));
    top = bottom;
    end = next_end;
    progress(share(end - top));
  }
  summary.steps = meter.steps();
  return summary;
}

MapSummary compute_into(Field& field, const Plan& plan, Engine& engine, const Progress& progress) {
  field = Field(plan.size(), plan.channels());
  const auto place = [&](int first_row, const Field& band) { field.put(first_row, band); };
  return compute_bands(plan, engine, 1, place, progress);
}

Field compute_field(const Plan& plan, Engine& engine, const Progress& progress) {
  Field field;
  compute_into(field, plan, engine, progress);
  return field;
}

}  // namespace swingmap
