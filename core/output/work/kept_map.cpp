#include "core/output/work/kept_map.hpp"

#include <algorithm>
#include <cstring>

namespace swingmap {
namespace {

constexpr std::string_view tile_kind = "tile";
/// What reading a piece counts for in the progress, against computing it.
constexpr double reading = 0.02;

}  // namespace

MapSummary compute_kept_map(const Sampling& sampling, Engine& engine, WorkFolder& work, Shard shard,
                            const PieceSink& sink, Tally& tally, const Progress& whole) {
  const double time = sampling.plan.scene.time.value();
  PieceRun run(sampling, engine);
  const auto fetch = [&](long index) -> std::optional<Field> {
    Field values(run.pieces()[index].size, sampling.plan.channels());
    return work.fetch(tile_kind, index, values.values) ? std::optional(std::move(values))
                                                       : std::nullopt;
  };
  const auto comes_out_the_same = [&](long index) -> std::optional<bool> {
    const std::optional<Field> kept = index < run.pieces().count() ? fetch(index) : std::nullopt;
    if (!kept) return std::nullopt;
    return std::memcmp(run.values_at(time, {&index, 1}, stage_of(whole, 0, 0))[0].values.data(),
                       kept->values.data(), kept->values.size() * sizeof(double)) == 0;
  };

  const std::vector<long> files = work.numbers_of(tile_kind);
  const auto weight_of = [&](long index) {
    return std::ranges::binary_search(files, index) ? reading : 1;
  };
  double total = 0;
  bool is_complete = true;
  for (long index = shard.index - 1; index < run.pieces().count(); index += shard.count) {
    total += weight_of(index);
    is_complete = is_complete && weight_of(index) == reading;
  }
  if (!is_complete) work.admit(tile_kind, comes_out_the_same);
  const Progress progress = is_complete ? whole : run.survey(time, whole);

  double done = 0;
  for (long next = shard.index - 1; next < run.pieces().count();) {
    const std::vector<long> group = run.group(next, 1, shard.count);
    std::map<long, Field> pieces;
    std::vector<long> missing;
    const double before = done;
    for (const long index : group) {
      done += weight_of(index);
      if (std::optional<Field> kept = fetch(index)) {
        pieces[index] = std::move(*kept);
      } else {
        missing.push_back(index);
      }
    }
    tally.parts += std::ssize(group);
    tally.kept += std::ssize(pieces);
    if (!missing.empty()) {
      work.admit(tile_kind, comes_out_the_same);
      std::vector<Field> computed =
          run.values_at(time, missing, stage_of(progress, before / total, done / total));
      for (std::size_t i = 0; i < missing.size(); ++i) {
        work.keep(tile_kind, missing[i], computed[i].values);
        pieces[missing[i]] = std::move(computed[i]);
      }
    }
    for (const auto& [index, values] : pieces) run.emit(index, values, sink);
    progress(done / total);
    next = group.back() + shard.count;
  }
  return run.summary();
}

}  // namespace swingmap
