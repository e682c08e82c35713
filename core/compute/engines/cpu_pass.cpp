#include <bit>

#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/engines/cpu_planes.hpp"
#include "core/graph/generic.hpp"
#include "core/graph/routine.hpp"

namespace swingmap {
namespace {

static_assert(std::endian::native == std::endian::little, "a packed colour's bytes are an Rgba's");
constexpr std::int32_t colour_bits = 0xffffff;

template <class To, class From>
To converted(From number) {
  if constexpr (std::is_integral_v<From>) return static_cast<To>(number & colour_bits);
  if constexpr (std::is_integral_v<To>) return static_cast<To>(number) | ~colour_bits;
  return static_cast<To>(number);
}

template <class To, class From>
void convert(const From* __restrict from, std::size_t count, To* __restrict to) {
  // The compiler makes vectors only of a loop with a fixed length.
  constexpr std::size_t block = 16;
  std::size_t done = 0;
  for (; done + block <= count; done += block) {
    for (std::size_t i = 0; i < block; ++i) to[done + i] = converted<To>(from[done + i]);
  }
  for (; done < count; ++done) to[done] = converted<To>(from[done]);
}

/// Along one axis: which cell of a source each of the target's reads.
struct Taps {
  static constexpr int none = -1;

  Taps(double first, double scale, int count, int beside, int extent, Beyond beyond) {
    for (int i = 0; i < count; ++i) {
      const double position = generic::clamp(first + scale * i, -1e9, 1e9);
      const double whole = generic::floor(position);
      const int wanted = static_cast<int>(whole) + beside;
      int found = std::clamp(wanted, 0, extent - 1);
      if (found != wanted && beyond != Beyond::nearest) {
        found = beyond == Beyond::zero ? none : (wanted % extent + extent) % extent;
      }
      is_straight = is_straight && found != none && (i == 0 || found == cells.back() + 1);
      cells.push_back(found);
      fractions.push_back(position - whole);
    }
  }

  std::vector<int> cells;  ///< From the corner of Source::cells.
  std::vector<double> fractions;
  bool is_straight = true;
};

/// A pass over an area, with its taps worked out once for all rows.
template <class T>
class PassRun {
 public:
  PassRun(const Pass& pass, const Routine& routine, const Area& area, Planes& target)
      : pass_(pass),
        routine_(routine),
        area_(area),
        target_(target),
        offsets_(Row::offsets(pass.formula.inputs.size() + target.depth)) {
    for (const Instruction& instruction : routine.program().instructions) {
      if (instruction.op != Op::lane) continue;
      const Formula::Input& input = pass.formula.inputs[instruction.input()];
      used_.push_back({instruction.input(), &taps(input, 0), &taps(input, 1)});
    }
  }

  /// Of the area's cells, from `first`.
  void run(std::size_t first, std::size_t count) const {
    const std::size_t inputs = pass_.formula.inputs.size();
    Row* const rows = Row::scratch(offsets_.size());
    for (const Used& used : used_) {
      for_each_run(area_, first, count, [&](Cell cell, std::size_t done, std::size_t length) {
        gather(used, area_.local(cell), length, &rows[used.input].lanes[done]);
      });
      rows[used.input].pad(count, routine_.block());
    }
    routine_.run({pass_.shared.data(), rows, offsets_.data(), rows, &offsets_[inputs],
                  static_cast<std::int64_t>(count), 1,
                  pass_.table ? pass_.table->data() : nullptr});
    visit_on_cpu(target_, [&](const auto& planes) {
      for_each_run(area_, first, count, [&](Cell cell, std::size_t done, std::size_t length) {
        for (std::size_t i = 0; i < planes.depth; ++i)
          convert(&rows[inputs + i].lanes[done], length, planes.at(i, cell));
      });
    });
  }

 private:
  using Row = LaneRow<T>;
  struct Used {
    std::size_t input;
    const Taps* across;
    const Taps* down;
  };

  const Taps& taps(const Formula::Input& input, int axis) {
    const Source& source = pass_.sources[input.port];
    const auto along = [&](int column, int row) { return axis == 0 ? column : row; };
    const int beside = along(input.beside.column, input.beside.row);
    return taps_
        .try_emplace({input.port, axis, beside}, source.first_position(area_)[axis],
                     source.scale[axis], along(area_.size.columns, area_.size.rows), beside,
                     along(source.cells.size.columns, source.cells.size.rows),
                     pass_.formula.ports[input.port].beyond)
        .first->second;
  }

  void gather(const Used& used, Cell cell, std::size_t length, T* lanes) const {
    const Formula::Input& input = pass_.formula.inputs[used.input];
    if (input.number == Formula::Input::across)
      return convert(&used.across->fractions[cell.column], length, lanes);
    const int row = used.down->cells[cell.row];
    if (input.number == Formula::Input::down || row == Taps::none) {
      std::fill_n(lanes, length,
                  input.number < 0 ? static_cast<T>(used.down->fractions[cell.row]) : 0);
      return;
    }
    const Source& source = pass_.sources[input.port];
    const int* const columns = &used.across->cells[cell.column];
    visit_on_cpu(*source.planes, [&](const auto& planes) {
      const auto* const from =
          planes.at(input.number, {source.cells.corner.column, source.cells.corner.row + row});
      if (used.across->is_straight) return convert(from + *columns, length, lanes);
      for (std::size_t i = 0; i < length; ++i)
        lanes[i] = columns[i] == Taps::none ? 0 : converted<T>(from[columns[i]]);
    });
  }

  const Pass& pass_;
  const Routine& routine_;
  Area area_;
  Planes& target_;
  std::vector<std::int64_t> offsets_;
  std::map<std::tuple<std::size_t, int, int>, Taps> taps_;
  std::vector<Used> used_;
};

template <class T>
void run_pass(const Pass& pass, const Routine& routine, const Area& area, Planes& target) {
  constexpr std::size_t length = LaneRow<T>::length;
  const PassRun<T> run(pass, routine, area, target);
  for_each_index(
      (area.count() + length - 1) / length, 8 * cells_a_task / length,
      [&](std::size_t i) { run.run(i * length, std::min(length, area.count() - i * length)); });
}

}  // namespace

void CpuEngine::apply(const Pass& pass, const Area& area, Planes& target) {
  if (area.is_empty()) return;
  const Formula& formula = pass.formula;
  const Routine& routine = formula.memo.get(target_, [&] {
    const CpuTarget& cpu = cpu_targets().at(target_);
    return Routine(formula.graph, {formula.single ? Real::float32 : Real::float64, cpu.fuses}, cpu,
                   1);
  });
  routine.compile();
  (formula.single ? run_pass<float> : run_pass<double>)(pass, routine, area, target);
}

}  // namespace swingmap
