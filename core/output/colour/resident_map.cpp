#include "core/output/colour/resident_map.hpp"

#include "core/base/error.hpp"
#include "core/output/colour/painting.hpp"

namespace swingmap {
namespace {

/// For the plain double pendulum these take 768 MB of a GPU's memory. Any more wait on the host.
constexpr std::size_t most_cells_that_stay = std::size_t{1} << 24;
/// Seconds of work between looks at whether to stop.
constexpr double slice_seconds = 0.1;

/// An engine keeps what an energy or an event's time depends on only in its own precision.
bool is_read_in_place(const Plan& plan, const PictureSink& sink) {
  const Map& map = *plan.kernel.map;
  return sink.colouring != nullptr && !map.has_event() && map.needs != Map::Needs::energy;
}

/// Joins pieces that lie side by side, or rows of them, until they keep the engine busy.
std::vector<Piece> blocks_of(const Pieces& pieces, const Engine& engine) {
  const std::size_t ample = std::max(PieceRun::ample_batch, 32 * engine.least_batch());
  std::vector<Piece> blocks;
  const auto join_last = [&] {
    if (blocks.size() < 2) return false;
    Piece& before = blocks[blocks.size() - 2];
    const Piece& last = blocks.back();
    const Area both = before.hull(last);
    if (before.has_twin != last.has_twin || both.count() != before.count() + last.count() ||
        both.count() > ample || !engine.fits(both.size))
      return false;
    before.size = both.size;
    blocks.pop_back();
    return true;
  };
  for (long index = 0; index < pieces.count(); ++index) {
    blocks.push_back(pieces[index]);
    while (join_last()) {
    }
  }
  return blocks;
}

}  // namespace

ResidentMap::ResidentMap(const Sampling& sampling, Engine& engine, bool goes_on)
    : plan_(std::make_shared<const Plan>(sampling.plan)), engine_(engine), goes_on_(goes_on) {
  // A frame must not depend on which one the movie was begun at.
  bursts_.takes_shortcuts = !goes_on;
  std::size_t cells = 0;
  for (const Piece& piece : blocks_of(Pieces(sampling), engine)) {
    blocks_.push_back({piece, goes_on && cells < most_cells_that_stay});
    cells += piece.count();
  }
}

void ResidentMap::bring(Block& block, const Progress& progress) {
  if (!block.ensemble) {
    Ensemble& fresh = block.ensemble.emplace(plan_, engine_, block.piece);
    fresh.prepare(block.piece);
    if (block.parked.empty()) {
      Arrival arrival = bursts_.start(fresh, block.piece, moment_.steps);
      while (!bursts_.receive(fresh, arrival, never, progress)) {
      }
      block.step = arrival.step;
    } else {
      fresh.records().write(block.piece, std::exchange(block.parked, {}));
    }
  }
  const std::int64_t from = landing_step(chart_.get(), block.step, moment_.steps);
  do {
    block.step = bursts_.advance(*block.ensemble, block.piece, block.step, moment_, chart_.get(),
                                 slice_seconds);
    progress(static_cast<double>(block.step - from + 1) /
             static_cast<double>(moment_.steps - from + 1));
  } while (block.step < moment_.steps);
}

std::vector<double> ResidentMap::records_of(const Ensemble& ensemble) const {
  std::vector<double> records(ensemble.area().count() * plan_->kernel.record_size());
  ensemble.records().read(ensemble.area(), records);
  return records;
}

void ResidentMap::visit(Block& block, const Progress& progress,
                        const std::function<void(const Ensemble&)>& read) {
  engine_.until_undisturbed([&] {
    try {
      bring(block, progress);
      read(*block.ensemble);
      std::vector<double> records =
          goes_on_ && !block.stays ? records_of(*block.ensemble) : std::vector<double>();
      engine_.finish();
      block.parked = std::move(records);
    } catch (const GpuReset&) {
      for (Block& lost : blocks_) lost.ensemble.reset();
      throw;
    }
  });
  if (!block.stays) block.ensemble.reset();
}

std::size_t ResidentMap::give_colours(Block& block, const PictureSink& sink,
                                      const Progress& progress) {
  const std::array<Area, 2> sides{block.piece, plan_->reflected(block.piece)};
  std::vector<Image> images(block.piece.has_twin ? 2 : 1);
  std::size_t blown = 0;
  visit(block, progress, [&](const Ensemble& ensemble) {
    const auto colours = engine_.make_planes(block.piece, 1, Format::colour);
    for (std::size_t side = 0; side < images.size(); ++side) {
      colours->area = sides.at(side);
      paint_cells(ensemble, block.piece, side == 1, *sink.colouring, *colours, true);
      images[side] = colours->image(colours->area);
    }
    blown = std::ranges::count(images[0].pixels, blown_up_colour) > 0
                ? ensemble.count_blown_up(block.piece)
                : 0;
  });
  for (std::size_t side = 0; side < images.size(); ++side)
    sink.colours(sides.at(side).corner, images[side]);
  return blown * images.size();
}

MapSummary ResidentMap::show(double time, const PictureSink& sink, const Progress& whole) {
  moment_ = moment_at(time, plan_->dt.value());
  MapSummary summary{-bursts_.steps()};
  const Progress progress = survey_map(*plan_, moment_.steps, whole, summary, chart_);
  const auto count = static_cast<double>(blocks_.size());
  for (double done = 0; Block & block : blocks_) {
    const Progress stage = stage_of(progress, done / count, (done + 1) / count);
    // Only in doubles are an engine's colours exactly the host's.
    if (is_read_in_place(*plan_, sink) && (!plan_->kernel.single || engine_.mixes_precisions())) {
      summary.blown_up += give_colours(block, sink, stage);
    } else {
      Field values;
      visit(block, stage,
            [&](const Ensemble& ensemble) { values = ensemble.values(block.piece, chart_.get()); });
      summary.blown_up += emit_piece(*plan_, block.piece, values, sink.values);
    }
    ++done;
  }
  summary.steps += bursts_.steps();
  return summary;
}

std::size_t ResidentMap::state_size() const {
  std::size_t cells = 0;
  for (const Block& block : blocks_) cells += block.piece.count();
  return 1 + cells * plan_->kernel.record_size();
}

void ResidentMap::for_each_row(const Block& block, const auto& copy) const {
  const std::size_t depth = plan_->kernel.record_size();
  const Size whole = blocks_.front().piece.hull(blocks_.back().piece).size;
  const auto columns = static_cast<std::size_t>(block.piece.size.columns);
  for (std::size_t first = 0; first < block.piece.count(); first += columns) {
    copy(first * depth, 1 + whole.index_of(block.piece.cell(first)) * depth, columns * depth);
  }
}

std::vector<double> ResidentMap::state() {
  std::vector<double> state(state_size(), static_cast<double>(moment_.steps));
  for (Block& block : blocks_) {
    std::vector<double> records;
    visit(block, ignore_progress,
          [&](const Ensemble& ensemble) { records = records_of(ensemble); });
    for_each_row(block, [&](std::size_t own, std::size_t whole, std::size_t count) {
      std::copy_n(&records[own], count, &state[whole]);
    });
  }
  return state;
}

void ResidentMap::restore(const std::vector<double>& state) {
  moment_.steps = static_cast<std::int64_t>(state.front());
  for (Block& block : blocks_) {
    block.ensemble.reset();
    block.step = moment_.steps;
    block.parked.resize(block.piece.count() * plan_->kernel.record_size());
    for_each_row(block, [&](std::size_t own, std::size_t whole, std::size_t count) {
      std::copy_n(&state[whole], count, &block.parked[own]);
    });
  }
}

MapSummary paint_map(const Sampling& sampling, Engine& engine, const PictureSink& sink,
                     const Progress& progress) {
  if (!is_read_in_place(sampling.plan, sink))
    return compute_map(sampling, engine, sink.values, progress);
  return ResidentMap(sampling, engine, false)
      .show(sampling.plan.scene.time.value(), sink, progress);
}

}  // namespace swingmap
