#include "core/compute/runs/compute_map.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/compute/deep/atlas.hpp"
#include "core/compute/records/records.hpp"
#include "core/compute/runs/shortcut.hpp"

namespace swingmap {
namespace {

/// Calls visit(cell), row by row, for those of a piece's cells that are not copied from others.
template <class Visit>
void for_each_computed(const Plan& plan, const Piece& piece, const Visit& visit) {
  for (int row = piece.corner.row; row < piece.end().row; ++row) {
    for (Cell cell{piece.corner.column, row}; cell.column < piece.end().column; ++cell.column) {
      if (piece.has_twin || !piece.size.holds(piece.local(plan.mirror_of(cell))) ||
          plan.is_computed(cell)) {
        visit(cell);
      }
    }
  }
}

/// A rough share of a deep map's time that goes to its survey, for the progress bar.
double survey_share(const Plan& plan) {
  const double as_cells = 0.5 * std::pow(static_cast<double>(plan.tile().bits()), 2);
  return as_cells / (as_cells + static_cast<double>(plan.size().count()));
}

}  // namespace

Progress survey_map(const Plan& plan, std::int64_t steps, const Progress& whole,
                    MapSummary& summary, std::shared_ptr<const Chart>& chart) {
  if (!plan.is_deep()) return whole;
  chart = chart_covering(plan, steps, stage_of(whole, 0, survey_share(plan)));
  summary.before_hand_over = steps <= chart->last_step();
  summary.doubtful = chart->doubts(plan, steps);
  return stage_of(whole, survey_share(plan), 1);
}

std::size_t emit_piece(const Plan& plan, const Piece& piece, const Field& values,
                       const PieceSink& sink) {
  std::size_t blown = 0;
  for (std::size_t i = 0; i < values.values.size(); i += values.channels)
    blown += is_blown_up(values.values[i]) ? 1 : 0;
  sink(piece.corner, values);
  if (!piece.has_twin) return blown;

  const Area twin = plan.reflected(piece);
  Field mirrored(values.size, values.channels);
  for_each_index(static_cast<std::size_t>(piece.size.rows), 32, [&](std::size_t row) {
    for (Cell cell{0, static_cast<int>(row)}; cell.column < piece.size.columns; ++cell.column) {
      const Cell image =
          plan.mirror_of({piece.corner.column + cell.column, piece.corner.row + cell.row});
      mirror_values(plan, values.at(cell), mirrored.at(twin.local(image)));
    }
  });
  sink(twin.corner, mirrored);
  return 2 * blown;
}

std::vector<long> PieceRun::group(long first, std::size_t least_cells, long stride) const {
  const std::size_t wanted = batch_size(engine_, least_cells);
  std::vector<long> indices;
  for (std::size_t cells = 0; first < pieces_.count() && cells < wanted; first += stride) {
    indices.push_back(first);
    cells += pieces_[first].size.count();
  }
  return indices;
}

Progress PieceRun::survey(double time, const Progress& whole) {
  std::shared_ptr<const Chart> chart;
  return survey_map(plan_, moment_at(time, plan_.dt.value()).steps, whole, summary_, chart);
}

std::vector<Cell> PieceRun::computed_cells(std::span<const long> group) const {
  std::vector<Cell> cells;
  for (const long index : group) {
    const Piece piece = pieces_[index];
    cells.reserve(cells.size() + piece.size.count());
    for_each_computed(plan_, piece, [&](Cell cell) {
      cells.push_back(piece.has_twin || plan_.is_computed(cell) ? cell : plan_.mirror_of(cell));
    });
  }
  return cells;
}

std::vector<Field> PieceRun::values_at(double time, std::span<const long> group,
                                       const Progress& progress) {
  const Moment moment = moment_at(time, plan_.dt.value());
  std::vector<double> values;
  // A shortcut takes whole pieces, since it does not give mirror images bit for bit.
  const bool is_short = Shortcut::is_worth(plan_, engine_, moment.steps);
  if (is_short) {
    std::vector<Area> areas;
    for (const long index : group) areas.push_back(pieces_[index]);
    Shortcut shortcut(plan_, engine_, meter_, std::move(areas), moment.steps);
    patches_ = shortcut.patches();
    shortcut.finish(progress);
    runner_.read(shortcut.batch(), moment, values);
  } else {
    Batch batch = runner_.start(computed_cells(group));
    runner_.advance(batch, moment.steps, progress);
    runner_.read(batch, moment, values);
  }

  std::vector<Field> fields;
  const double* value = values.data();
  for (const long index : group) {
    const Piece piece = pieces_[index];
    Field& field = fields.emplace_back(piece.size, plan_.channels());
    if (is_short || piece.has_twin || !plan_.is_mirrored()) {
      std::copy_n(value, field.values.size(), field.values.data());
      value += field.values.size();
      continue;
    }
    for_each_computed(plan_, piece, [&](Cell cell) {
      const Cell mirror = piece.local(plan_.mirror_of(cell));
      if (piece.size.holds(mirror)) mirror_values(plan_, value, field.at(mirror));
      if (plan_.is_computed(cell)) {
        std::copy_n(value, field.channels, field.at(piece.local(cell)));
      } else {
        mirror_values(plan_, value, field.at(piece.local(cell)));
      }
      value += field.channels;
    });
  }
  return fields;
}

void PieceRun::emit(long index, const Field& values, const PieceSink& sink) {
  summary_.blown_up += emit_piece(plan_, pieces_[index], values, sink);
}

MapSummary PieceRun::summary() {
  summary_.steps = meter_.steps();
  return summary_;
}

MapSummary compute_map(const Sampling& sampling, Engine& engine, const PieceSink& sink,
                       const Progress& whole) {
  const double time = sampling.plan.scene.time.value();
  PieceRun run(sampling, engine);
  const Progress progress = run.survey(time, whole);
  const auto share = [&](long done) {
    return static_cast<double>(done) / static_cast<double>(run.pieces().count());
  };
  for (long next = 0; next < run.pieces().count();) {
    const std::vector<long> group = run.group(next, PieceRun::ample_batch);
    const Progress stage = stage_of(progress, share(next), share(group.back() + 1));
    for (const Field& values : run.values_at(time, group, stage)) run.emit(next++, values, sink);
    stage(1);
  }
  return run.summary();
}

MapSummary compute_into(Field& field, const Plan& plan, Engine& engine, const Progress& progress) {
  field = Field(plan.size(), plan.channels());
  const auto place = [&](Cell corner, const Field& values) { field.put(corner, values); };
  return compute_map({plan}, engine, place, progress);
}

Field compute_field(const Plan& plan, Engine& engine, const Progress& progress) {
  Field field;
  compute_into(field, plan, engine, progress);
  return field;
}

}  // namespace swingmap
