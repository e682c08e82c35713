#include "core/compute/resident/formulas.hpp"

#include <numeric>

#include "core/compute/records/records.hpp"
#include "core/compute/resident/readout.hpp"

namespace swingmap {
namespace {

/// With `ports` of its own format, which is also its target's.
Formula plain_formula(bool single, int ports, Beyond beyond = Beyond::nearest) {
  Formula formula(single);
  formula.target = format_for(single);
  for (int i = 0; i < ports; ++i) formula.add_port(formula.target, beyond);
  return formula;
}

constexpr int summed_side = 4;

Formula summing() {
  Formula formula = plain_formula(true, 1, Beyond::zero);
  Expr sum;
  for (const Cell beside : cells_of({summed_side, summed_side}))
    sum = sum + formula.read(0, 0, 1, beside).front();
  formula.graph.results = {sum};
  return formula;
}

}  // namespace

const Formula& repeating(std::size_t depth, bool single, int times) {
  static const Memo formulas;
  return formulas.get(std::tuple(depth, single, times), [&] {
    Formula formula = plain_formula(single, 1);
    const Exprs numbers = formula.read(0, 0, depth);
    for (int i = 0; i < times; ++i) formula.graph.results = joined(formula.graph.results, numbers);
    return formula;
  });
}

const Formula& choosing(std::size_t depth, bool single) {
  static const Memo formulas;
  return formulas.get(std::pair(depth, single), [&] {
    Formula formula = plain_formula(single, 2);
    const Exprs first = formula.read(0, 0, depth);
    const Exprs second = formula.read(1, 0, depth);
    const Exprs choices = formula.share(depth);
    for (std::size_t i = 0; i < depth; ++i)
      formula.graph.results.push_back(if_positive(choices[i], second[i], first[i]));
    return formula;
  });
}

const Formula& mirroring(const Kernel& kernel) {
  static const Memo formulas;
  const std::vector<bool> flips = mirror_flips(kernel);
  return formulas.get(std::pair(flips, kernel.single), [&] {
    Formula formula = plain_formula(kernel.single, 1);
    Exprs& record = formula.graph.results = formula.read(0, 0, flips.size());
    for (std::size_t i = 0; i < flips.size(); ++i) {
      // Zeros and NaNs keep their signs.
      if (flips[i]) record[i] = if_positive(abs(record[i]), -record[i], record[i]);
    }
    return formula;
  });
}

const Formula& flagging_blown_up(const Kernel& kernel) {
  return kernel.model->memo.get(kernel, [&] {
    Formula formula(kernel.single);
    const Readout cell(formula, kernel, Beyond::nearest);
    formula.graph.results = {if_positive(cell.sound, 0, cell.exists)};
    formula.target = Format::single;
    return formula;
  });
}

const Formula& flagging_busy(const Kernel& kernel) {
  static const Memo formulas;
  return formulas.get(std::pair(kernel.record_size(), kernel.single), [&] {
    Formula formula = plain_formula(kernel.single, 1);
    const Expr due = formula.read(0, kernel.record_size() - 1, 1).front();
    formula.graph.results = {adaptive::is_busy(due, formula.share(1).front())};
    formula.target = Format::single;
    return formula;
  });
}

double sum_of(Engine& engine, const Planes& numbers, const Area& part) {
  constexpr std::size_t few = 256;
  if (part.count() <= few) {
    std::vector<double> all(part.count());
    numbers.read(part, all);
    return std::accumulate(all.begin(), all.end(), 0.0);
  }
  static const Formula formula = summing();
  const auto fewer = [](int count) { return (count + summed_side - 1) / summed_side; };
  const auto sums = engine.make_planes({{}, {fewer(part.size.columns), fewer(part.size.rows)}}, 1,
                                       Format::single);
  const glm::dvec2 offset =
      glm::dvec2(part.corner.column, part.corner.row) + (1 - summed_side) / 2.0;
  engine.apply({formula, {{&numbers, glm::dvec2(summed_side), offset, part}}}, sums->area, *sums);
  return sum_of(engine, *sums, sums->area);
}

}  // namespace swingmap
