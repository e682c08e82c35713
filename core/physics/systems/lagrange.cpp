#include "core/physics/systems/lagrange.hpp"

#include <algorithm>
#include <numeric>

#include "core/graph/program.hpp"
#include "core/graph/rewriting.hpp"
#include "core/graph/walk.hpp"
#include "core/physics/models/state_graph.hpp"

namespace swingmap {
namespace {

using Matrix = std::vector<Exprs>;

bool is_fixed(const Expr& x) { return std::ranges::count(nodes_of({x}), Op::lane, &Expr::op) == 0; }

/// Gaussian elimination, with the pivots chosen once, by the matrix's form. A symmetric
/// matrix stays so while they lie on its diagonal.
void solve(Matrix mass, Exprs forces, Mechanics& found, bool is_symmetric = true) {
  const Matrix given = mass;
  std::vector<std::size_t> rows(mass.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<std::size_t> columns = rows;
  // A constant pivot needs no division in a step.
  std::stable_partition(columns.begin(), columns.end(),
                        [&](std::size_t i) { return is_fixed(mass[i][i]); });
  std::vector<std::size_t> pivot_rows;
  Exprs inverses;
  for (std::size_t done = 0; done < columns.size(); ++done) {
    const std::size_t column = columns[done];
    const auto is_usable = [&](std::size_t row) { return !mass[row][column].is(0); };
    auto chosen = std::ranges::find(rows, column);
    if (chosen == rows.end() || !is_usable(column)) chosen = std::ranges::find_if(rows, is_usable);
    const std::size_t row = chosen == rows.end() ? rows.front() : *chosen;
    std::erase(rows, row);
    is_symmetric = is_symmetric && row == column;
    pivot_rows.push_back(row);
    found.pivots.push_back({column, mass[row][column], given[row][column]});
    inverses.push_back(1 / mass[row][column]);
    for (const std::size_t i : rows) {
      const Expr share = mass[i][column] * inverses.back();
      forces[i] = forces[i] - share * forces[row];
      for (const std::size_t j : std::span(columns).subspan(done + 1))
        mass[i][j] = is_symmetric && j < i ? mass[j][i] : mass[i][j] - share * mass[row][j];
    }
  }
  found.accelerations.resize(mass.size());
  for (std::size_t done = columns.size(); done-- > 0;) {
    const std::size_t row = pivot_rows[done];
    Expr rest = forces[row];
    for (const std::size_t j : std::span(columns).subspan(done + 1))
      rest = rest - mass[row][j] * found.accelerations[j];
    found.accelerations[columns[done]] = rest * inverses[done];
  }
}

Mechanics derived(Translator& translator, Expr lagrangian, Expr dissipation, bool simplifies) {
  Exprs places;
  Exprs speeds;
  for (const Expr& variable : translator.state())
    (places.size() == speeds.size() ? places : speeds).push_back(variable);
  const auto tidy = [&](const Exprs& results) {
    return simplifies ? simplified(results, speeds).value_or(results) : results;
  };
  const auto along = [&](const Exprs& results, const Exprs& variables, const Exprs& slopes) {
    return translator.derivatives(results, variables, slopes, {SystemText::lagrangian});
  };
  lagrangian = tidy({lagrangian}).front();
  dissipation = tidy({dissipation}).front();
  const std::size_t n = places.size();
  Exprs momenta;
  Exprs forces;
  Mechanics found{.energy = -lagrangian,
                  .power = -along({lagrangian}, {translator.time()}, {1}).front()};
  for (std::size_t i = 0; i < n; ++i) {
    const Exprs by_speed = along({lagrangian, dissipation}, {speeds[i]}, {1});
    momenta.push_back(by_speed[0]);
    forces.push_back(along({lagrangian}, {places[i]}, {1}).front() - by_speed[1]);
    found.energy = found.energy + speeds[i] * by_speed[0];
    found.power = found.power - speeds[i] * by_speed[1];
  }
  found.energy = tidy({found.energy}).front();
  const Exprs drift = along(momenta, joined(places, {translator.time()}), joined(speeds, {1}));
  Exprs all;
  for (std::size_t i = 0; i < n; ++i) all.push_back(forces[i] - drift[i]);
  for (std::size_t i = 0; i < n; ++i)
    all = joined(all, along(slice(momenta, 0, i + 1), {speeds[i]}, {1}));
  all = tidy(all);
  Matrix mass(n, Exprs(n));
  for (std::size_t i = 0, next = n; i < n; ++i) {
    for (std::size_t j = 0; j <= i; ++j) mass[i][j] = mass[j][i] = all[next++];
  }
  solve(mass, slice(all, 0, n), found);
  return found;
}

std::size_t work_of(const Mechanics& mechanics) {
  return Program({mechanics.accelerations}, {Real::float32, true}).operations();
}

}  // namespace

void solve_for_rates(Translator& translator, const Outline& outline) {
  Exprs balances;
  for (const TypedFormula& relation : outline.relations)
    balances.push_back(translator.number_of(relation));
  Exprs slopes;
  for (std::size_t i = 0; i < outline.state.size(); ++i)
    slopes.push_back(translator.slope_of(i, outline.state[i].place));
  const Exprs unknowns = translator.unknowns();
  if (unknowns.empty()) return;
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    const std::size_t variable = translator.unsolved()[i];
    if (outline.state[variable].slope) balances.push_back(unknowns[i] - slopes[variable]);
  }
  const TextPlace place = outline.state[translator.unsolved().front()].place;
  const auto holds_unknown = [&](const Exprs& parts) {
    const std::set<std::size_t> lanes = lanes_in(parts);
    return !lanes.empty() && *lanes.rbegin() > outline.state.size();
  };

  Matrix mass(balances.size());
  Exprs tests;
  for (const Expr& unknown : unknowns) {
    const Exprs column = translator.derivatives(balances, {unknown}, {1}, place);
    for (std::size_t row = 0; row < mass.size(); ++row) mass[row].push_back(column[row]);
    tests = joined(tests, column);
  }
  for (const Expr& x : nodes_of(balances)) {
    if (x.op() == Op::if_positive) tests.push_back(x.operands()[0]);
  }
  if (holds_unknown(tests))
    throw SystemError(place,
                      "the highest derivatives can't be solved for, since they are not linear",
                      "Only add them up, each times a factor");
  Exprs forces = folded<Expr>(balances, [&](const Expr& x, const Exprs& a) -> Expr {
    if (a.empty()) return holds_unknown({x}) ? 0 : x;
    if (x.op() == Op::add || x.op() == Op::sub)
      return x.op() == Op::add ? a[0] + a[1] : a[0] - a[1];
    return x.op() == Op::mul ? a[0] * a[1] : Expr::make(x.op(), a, x.detail());
  });
  // A factor that is constant can't pass through 0, so it makes the best pivot.
  for (std::size_t i = 0; i < mass.size(); ++i) {
    const auto is_best = [&](const Exprs& row) { return !row[i].is(0) && is_fixed(row[i]); };
    const auto best =
        std::find_if(mass.begin() + static_cast<std::ptrdiff_t>(i), mass.end(), is_best);
    if (best == mass.end()) continue;
    std::swap(forces[i], forces[best - mass.begin()]);
    std::swap(mass[i], *best);
  }
  for (Expr& force : forces) force = -force;
  Mechanics found;
  solve(mass, forces, found, false);
  for (const Mechanics::Pivot& pivot : found.pivots) {
    const std::size_t variable = translator.unsolved()[pivot.coordinate];
    const Expr& x = pivot.value;
    // Numbers alone may cancel without being seen to.
    const Exprs nodes = nodes_of({x});
    const bool is_number = std::ranges::none_of(
        nodes, [](const Expr& one) { return one.op() == Op::lane || one.op() == Op::shared; });
    if (is_number && StateGraph({x}, 0, 0)(Constants(), nullptr, 0)[0] == 0)
      throw SystemError(outline.state[variable].place,
                        fmt::format("the equations are circular, and don't determine {}'",
                                    outline.primed(variable)),
                        "Give one that does");
  }
  translator.solve(found.accelerations);
}

Mechanics mechanics_of(Translator& translator, const Expr& lagrangian, const Expr& dissipation) {
  Mechanics simple = derived(translator, lagrangian, dissipation, true);
  try {
    Mechanics as_typed = derived(translator, lagrangian, dissipation, false);
    if (work_of(as_typed) < work_of(simple)) return as_typed;
  } catch (const SystemError&) {
    // Only the simplified form is within the limits.
  }
  return simple;
}

}  // namespace swingmap
