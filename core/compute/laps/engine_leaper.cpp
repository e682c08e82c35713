#include "core/compute/laps/engine_leaper.hpp"
#include "core/base/progress.hpp"

namespace swingmap {
namespace {

/// The table holds each double as two floats, which give it 48 bits. This many fill a texture.
constexpr std::size_t most_table_doubles = std::size_t{1} << 21;
/// A node's middle, its strides, its first child or else itself, and its fit.
constexpr std::size_t node_size = 8;
constexpr int rounds_on_engine = 48;
constexpr std::size_t rounds_on_host = 6;

/// The numbers of a record on the engine.
enum Held : std::size_t {
  held_point = 0,
  held_nudge = 3,
  held_sum = 6,
  held_time,
  held_leaps,
  held_fit,
  held_size
};

Expr table_entry(const Expr& first, std::size_t offset) {
  const Expr place = 2 * first + static_cast<double>(2 * offset);
  return look_up(place, 2 * most_table_doubles) + look_up(place + 1, 2 * most_table_doubles);
}

Formula on_records() {
  Formula formula(false);
  formula.graph.results = formula.read(formula.add_port(Format::full), 0, held_size);
  formula.target = Format::full;
  return formula;
}

/// Gives a record that has no fit any that suits it in one level. Its shared inputs are the level's
/// window and root, and the place of the first fit.
Formula finding(std::size_t depth) {
  Formula formula = on_records();
  Exprs& record = formula.graph.results;
  const Exprs given = formula.share(8);
  Expr node = given[6];
  for (std::size_t down = 0; down < depth; ++down) {
    const Expr first = node * double{node_size};
    node = table_entry(first, 6);
    for (std::size_t axis = 0; axis < 3; ++axis)
      node = node +
             if_positive(record[axis] - table_entry(first, axis), table_entry(first, 3 + axis), 0);
  }
  const Expr fit = table_entry(node * double{node_size}, 7);
  const Expr place = given[7] + max(fit, 0) * static_cast<double>(lap_fit_size() + 1);
  Expr square;
  Expr room = fit + 0.5;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    square = square + whole_power(record[held_nudge + axis], 2);
    room = min(room, given[3 + axis] - abs(record[axis] - given[axis]));
  }
  room = min(room, square - table_entry(place, lap_fit_size()));
  record[held_fit] = if_positive(record[held_fit], record[held_fit], if_positive(room, place, 0));
  return formula;
}

/// Its shared input is the time to reach.
Formula leaping(const Gate& gate) {
  Formula formula = on_records();
  const Exprs record = formula.graph.results;
  const Expr goal = formula.share(1).front();
  Exprs numbers;
  for (std::size_t i = 0; i < lap_fit_size(); ++i)
    numbers.push_back(table_entry(record[held_fit], i));
  const Leap<Expr> leap =
      leap_graph(numbers, slice(record, held_point, 3), slice(record, held_nudge, 3));
  const Expr room = survival_limit(*gate.model, gate.kernel.units, record[held_time]) -
                    record[held_sum] - leap.sum;
  const Expr goes = min(min(record[held_fit], goal - record[held_time]), room);
  const Exprs next{record[held_point],
                   gate.wraps() ? wrapped(leap.point[0]) : leap.point[0],
                   leap.point[1],
                   record[held_nudge],
                   leap.nudge[0],
                   leap.nudge[1],
                   record[held_sum] + leap.sum,
                   record[held_time] + leap.duration,
                   record[held_leaps] + 1};
  for (std::size_t i = 0; i < next.size(); ++i)
    formula.graph.results[i] = if_positive(goes, next[i], record[i]);
  formula.graph.results[held_fit] = 0;
  return formula;
}

}  // namespace

bool EngineLeaper::fits(const ReturnMaps& maps) {
  return maps.nodes.size() * node_size + (maps.fits.size() + 1) * (lap_fit_size() + 1) <
         most_table_doubles;
}

EngineLeaper::EngineLeaper(const ReturnMaps& maps, Engine& engine)
    : maps_(maps), engine_(engine), first_fit_(maps.nodes.size() * node_size) {
  auto table = std::make_shared<std::vector<float>>();
  const auto put = [&](double number) {
    const float high = table->emplace_back(static_cast<float>(number));
    table->push_back(static_cast<float>(number - high));
  };
  std::vector<std::size_t> depths(maps.nodes.size());
  for (std::size_t i = 0; i < maps.nodes.size(); ++i) {
    const ReturnMaps::Node& node = maps.nodes[i];
    for (int axis = 0; axis < 3; ++axis) put(node.middle[axis]);
    for (const std::uint8_t stride : node.strides) put(stride);
    put(node.children == ReturnMaps::none ? static_cast<double>(i) : node.children);
    put(node.fit);
    if (node.children != ReturnMaps::none)
      std::fill_n(&depths[node.children], 2 * std::ranges::max(node.strides), depths[i] + 1);
  }
  // Few lengths of descent mean few shaders.
  depth_ = (std::ranges::max(depths) + 7) / 8 * 8;
  for (const ReturnMaps::Fitted& fitted : maps.fits) {
    std::ranges::for_each(fitted.fit->numbers, put);
    put(std::min(fitted.least_square, 1e30));
  }
  // A record with no fit reads as much, to no effect.
  table->resize(table->size() + 2 * (lap_fit_size() + 1));
  table_ = std::move(table);
}

double EngineLeaper::leap_on_engine(std::span<LapRecord* const> records, double time) {
  constexpr int columns = 256;
  const Area area{{}, {columns, static_cast<int>(records.size() + columns - 1) / columns}};
  std::vector<double> numbers;
  for (std::size_t i = 0; i < area.count(); ++i) {
    const LapRecord& record = *records[i % records.size()];
    const auto& [point, nudge] = record.phase;
    numbers.insert(numbers.end(), {point.x, point.y, point.z, nudge.x, nudge.y, nudge.z, record.sum,
                                   record.time, 0, 0});
  }
  const Gate& gate = maps_.gate;
  static const Memo finders;
  const Formula& finder = finders.get(depth_, [&] { return finding(depth_); });
  const Formula& leaper =
      gate.model->memo.get(std::pair(gate.kernel, gate.wraps()), [&] { return leaping(gate); });
  std::vector<double> after(numbers.size());
  engine_.until_undisturbed([&] {
    auto from = engine_.make_planes(area, held_size, Format::full);
    auto to = engine_.make_planes(area, held_size, Format::full);
    const auto pass = [&](const Formula& formula, std::vector<double> shared) {
      engine_.apply({formula, {{from.get()}}, std::move(shared), table_}, area, *to);
      std::swap(from, to);
    };
    from->write(area, numbers);
    for (int round = 0; round < rounds_on_engine; ++round) {
      stop_if_asked();
      for (std::size_t level = maps_.levels.size(); level-- > 0;) {
        const auto& [middle, half] = maps_.levels[level].window;
        pass(finder,
             {middle.x, middle.y, middle.z, half.x, half.y, half.z,
              static_cast<double>(maps_.levels[level].root), static_cast<double>(first_fit_)});
      }
      pass(leaper, {time});
    }
    from->read(area, after);
    engine_.finish();
  });
  double leaps = 0;
  for (const double* own = after.data(); LapRecord* const record : records) {
    record->phase = {{own[0], own[1], own[2], 0}, {own[3], own[4], own[5], 0}};
    record->sum = own[held_sum];
    record->time = own[held_time];
    leaps += own[held_leaps];
    own += held_size;
  }
  return leaps;
}

LapWork EngineLeaper::advance(std::span<LapRecord> records, double time) {
  LapWork work;
  for (;;) {
    work += maps_.advance(records, {.time = time, .most_rounds = rounds_on_host});
    std::vector<LapRecord*> leaping;
    for (LapRecord& record : records) {
      if (record.is_due(time) && record.status == LapRecord::Status::on_gate &&
          record.ceiling == LapRecord::any_level)
        leaping.push_back(&record);
    }
    if (leaping.empty()) return work += maps_.advance(records, {time});
    work.leaps += leap_on_engine(leaping, time);
  }
}

}  // namespace swingmap
