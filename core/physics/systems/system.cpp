#include "core/physics/systems/system.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/angles.hpp"
#include "core/graph/exact_machine.hpp"
#include "core/graph/rewriting.hpp"
#include "core/physics/systems/guards.hpp"

namespace swingmap {
namespace {

constexpr int ordinary_states = 4;

SystemText within_length(SystemText text) {
  std::size_t bytes = 0;
  for (std::size_t part = 0; part < SystemText::count; ++part) {
    bytes += text.parts.at(part).size();
    if (bytes > SystemText::most_bytes)
      throw SystemError({static_cast<SystemText::Part>(part)},
                        fmt::format("the system is over {} bytes long", SystemText::most_bytes),
                        "Name what repeats with helpers");
  }
  return text;
}

std::optional<TypedFormula> formula_in(const SystemText& text, SystemText::Part part) {
  const std::vector<Passage> whole = passage_of(text, part).pieces("");
  return whole.empty() ? std::nullopt : std::optional(TypedFormula{whole[0], whole[0].terms()});
}

/// Lagrangians are often copied with their "L =".
TypedFormula right_side(TypedFormula formula) {
  std::vector<Term>& terms = formula.terms;
  const bool is_named = terms.back().kind == Term::Kind::equals &&
                        terms[0].kind == Term::Kind::name &&
                        formula.passage.pieces("=")[0].text == terms[0].text;
  if (is_named) terms = {terms.begin() + 1, terms.end() - 1};
  return formula;
}

std::size_t operations_within_limits(const Exprs& results, SystemText::Part part) {
  const std::size_t operations = Program({results}, {Real::float32, true}).operations();
  if (operations > most_operations) {
    throw SystemError(
        {part},
        fmt::format("with its derivatives this takes {} operations, and the limit is {}",
                    operations, most_operations),
        "Make the system smaller");
  }
  if (std::ranges::any_of(results, [](const Expr& x) { return x.depth() > deepest_graph; })) {
    throw SystemError(
        {part},
        fmt::format("with its derivatives this is more than {} operations deep", deepest_graph),
        "Make the system smaller");
  }
  return operations;
}

bool clearly_differ(std::span<const double> a, std::span<const double> b) {
  double size = 0;
  for (const double value : a) size = std::fmax(size, std::abs(value));
  return !std::ranges::equal(
      a, b, [&](double x, double y) { return !(std::abs(x - y) > 1e-7 * size + 1e-13); });
}

}  // namespace

System::System(SystemText its_text) : text(within_length(std::move(its_text))), outline(text) {
  const std::size_t n = state_size = shown_size = outline.state.size();
  Translator translator(outline);
  read_formulas(translator);
  const Exprs slopes = slice(rates->results(), 0, n);
  depends_on_time = lanes_in(motion()).contains(n);
  jumps.emplace(rates->results(), n);
  // A step across a jump is taken three times.
  if (jumps->exist()) operations *= 3;
  if (events) operations *= 4;
  const Exprs own = inputs(Op::lane, 0, n + 1);
  const std::set<std::size_t> felt =
      lanes_in(tangents(substituted(slopes, own, inputs(Op::shared, 0, constant_count)),
                        slice(own, 0, n), inputs(Op::lane, n + 1, n)));
  is_linear = !events && (felt.empty() || *felt.begin() >= n) &&
              jumps->timed_levels().size() == jumps->count();
  const auto all_are = [&](const Exprs& results, Parity wanted) {
    return std::ranges::all_of(parities(results, inputs(Op::lane, 0, n)), [&](Parity parity) {
      return parity == wanted || parity == Parity::zero;
    });
  };
  // Negating the whole state has to negate the motion, bit for bit.
  symmetric = !jumps->exist() && !events && all_are(slopes, Parity::odd) &&
              (!energy || all_are({energy->results()[0], rates->results()[n]}, Parity::even));
  check_angles();
  // Only an energy that follows from a Lagrangian, and from the state alone, shows every error.
  energy_shows_errors = outline.has_lagrangian && !formula_in(text, SystemText::energy) &&
                        energy_repeats && !depends_on_time && !events &&
                        !lanes_in(energy->results()).contains(n);
}

void System::read_formulas(Translator& translator) {
  const auto number = [&](SystemText::Part part) {
    const auto typed = formula_in(text, part);
    return typed ? Exprs{translator.number_of(right_side(*typed))} : Exprs();
  };
  std::optional<Mechanics> mechanics;
  Exprs pivots;
  if (outline.has_lagrangian) {
    const Expr lagrangian = number(SystemText::lagrangian).front();
    mechanics =
        mechanics_of(translator, lagrangian, joined(number(SystemText::dissipation), {0}).front());
    for (const auto& [coordinate, value, entry] : mechanics->pivots) {
      translator.set_slope(2 * coordinate + 1, mechanics->accelerations[coordinate]);
      pivots.insert(pivots.end(), {value, entry});
      pivot_coordinates_.push_back(coordinate);
    }
  } else {
    solve_for_rates(translator, outline);
  }
  Exprs slopes;
  for (std::size_t i = 0; i < state_size; ++i)
    slopes.push_back(translator.slope_of(i, outline.state[i].place));
  operations =
      operations_within_limits(slopes, mechanics ? SystemText::lagrangian : SystemText::equations);
  translator.check_helpers();

  Exprs own_energy = number(SystemText::energy);
  Expr power;
  if (!own_energy.empty()) {
    power = translator.rate_of(own_energy[0], {SystemText::energy});
  } else if (mechanics) {
    own_energy = {mechanics->energy};
    power = mechanics->power;
  }
  const auto [overshoot, exit_taken] = read_escape(translator);
  const Exprs shown = read_formula(translator);
  Exprs resets = read_events(translator);
  operations_within_limits(joined(slopes, resets), SystemText::equations);
  for (std::size_t j = 0; j < outline.events.size(); ++j)
    resets.push_back(without_guard(resets[j * (state_size + 1)], *this, translator));
  const Exprs drawn = read_drawing(translator);
  operations_within_limits(joined(own_energy, {power}), SystemText::energy);
  operations_within_limits(overshoot, SystemText::escape);
  operations_within_limits(shown, SystemText::formula);
  operations_within_limits(drawn, SystemText::drawing);

  const std::array<std::pair<std::optional<StateGraph>*, Exprs>, 8> graphs{
      {{&rates, joined(slopes, {power})},
       {&energy, own_energy},
       {&escape, overshoot},
       {&exit, exit_taken},
       {&events, resets},
       {&formula, shown},
       {&figure, drawn},
       {&pivots_, pivots}}};
  Exprs all;
  for (const auto& [graph, results] : graphs) all = joined(all, results);
  Exprs fixed = take_out_constants(all);
  // One is needed to say that a system can't exist.
  if (fixed.empty()) fixed.emplace_back(1);
  constant_count = fixed.size();
  for (std::size_t first = 0; const auto& [graph, results] : graphs) {
    if (!results.empty())
      graph->emplace(slice(all, first, results.size()), state_size, constant_count);
    first += results.size();
  }
  numbers_ = translator.numbers();
  used_names = translator.used_names();
  fixed = substituted(fixed, {}, inputs(Op::lane, 0, outline.parameters.size() + numbers_.size()));
  operations_within_limits(fixed, SystemText::parameters);
  constants_graph_ = fixed;
  constants_.emplace(fixed, false);
  exact_constants_.emplace(Graph{fixed}, Arithmetic{Real::mpfr});
}

Exprs System::read_events(Translator& translator) {
  Exprs graph;
  for (const auto& [condition, resets] : outline.events) {
    graph.push_back(translator.condition_of(condition));
    Exprs after = translator.state();
    for (const auto& [variable, value] : resets) after[variable] = translator.number_of(value);
    graph = joined(graph, after);
  }
  return graph;
}

// The whole condition with its rate, and then the number of the exit, if they have names.
std::pair<Exprs, Exprs> System::read_escape(Translator& translator) {
  constexpr std::size_t most_exits = 16;
  const Passage whole = passage_of(text, SystemText::escape);
  const bool has_names = whole.parted_at(':').has_value();
  std::optional<Expr> margin;
  Exprs taken;
  for (Passage line : whole.pieces(has_names ? "\n;" : "")) {
    if (has_names) {
      const auto halves = line.parted_at(':');
      if (!halves || (*halves)[0].text.empty() || has.exit_names.size() == most_exits)
        throw SystemError(line.start,
                          fmt::format("this is not one of up to {} named exits", most_exits),
                          "Write each like left: x < -2");
      has.exit_names.push_back((*halves)[0].text);
      line = (*halves)[1];
    }
    const Expr own = translator.condition_of({line, line.terms()});
    if (has_names)
      taken = {margin ? if_positive(own - *margin, static_cast<double>(has.exit_names.size() - 1),
                                    taken[0])
                      : 0};
    margin = margin ? max(*margin, own) : own;
  }
  return {margin ? Exprs{*margin, translator.rate_of(*margin, whole.start)} : Exprs(), taken};
}

Exprs System::read_formula(Translator& translator) {
  const auto typed = formula_in(text, SystemText::formula);
  if (!typed) return {};
  TypedFormula own = right_side(*typed);
  constexpr std::array<std::string_view, 3> gatherings{"mean", "min", "max"};
  const Term& last = own.terms.back();
  const auto* const found = std::ranges::find(gatherings, last.text);
  if (found == gatherings.end() || last.kind != Term::Kind::call || last.arity != 1 ||
      outline.names.contains(last.text))
    return {translator.number_of(own)};
  has.gathering = static_cast<ModelAbilities::Gathering>(found - gatherings.begin() + 1);
  own.terms.pop_back();
  const Expr value = translator.number_of(own);
  return {value, translator.rate_of(value, own.passage.start)};
}

Exprs System::read_drawing(Translator& translator) {
  constexpr std::array<std::string_view, 4> kinds{"point", "trail", "rod", "spring"};
  Exprs numbers;
  for (const Passage& line : passage_of(text, SystemText::drawing).pieces("\n")) {
    const TypedFormula shape{line, line.terms()};
    const Term& call = shape.terms.back();
    const auto kind = static_cast<Shape::Kind>(std::ranges::find(kinds, call.text) - kinds.begin());
    const bool is_link = kind == Shape::Kind::rod || kind == Shape::Kind::spring;
    const bool fits =
        is_link ? call.arity == 4
                : kind <= Shape::Kind::trail &&
                      (call.arity == 2 || (call.arity == 3 && kind == Shape::Kind::point));
    if (call.kind != Term::Kind::call || !fits) {
      throw SystemError(line.start, "this is not a shape",
                        "Write point(x, y), point(x, y, size), trail(x, y), rod(x1, y1, x2, y2) or "
                        "spring(x1, y1, x2, y2)");
    }
    if (has.drawing.kinds.size() == most_shapes)
      throw SystemError(line.start, fmt::format("there are more than {} shapes", most_shapes),
                        "Draw fewer");
    has.drawing.kinds.push_back(kind);
    const Exprs x = translator.arguments_of(shape);
    numbers.insert(numbers.end(),
                   {x[0], x[1], x[is_link ? 2 : 0], x[is_link ? 3 : 1], x.size() == 3 ? x[2] : 1});
  }
  return numbers;
}

// Maps keep angles within one turn, which must then change nothing.
void System::check_angles() {
  // A default of 0 would hide what its term does.
  Values parameters;
  for (const Outline::Parameter& parameter : outline.parameters)
    parameters.push_back(parameter.value.value() == 0 ? 1 : parameter.value.value());
  const Constants k = constants(parameters.data());
  for (std::size_t i = 0; i < state_size; ++i) {
    for (int number = 0; number < ordinary_states && outline.state[i].is_angle; ++number) {
      const State state = ordinary_state(number);
      State turned = state;
      turned[i] += number % 2 == 0 ? two_pi : -two_pi;
      const auto changes = [&](const StateGraph& graph, std::size_t count) {
        return clearly_differ({graph(k, state.data(), 0.3).data(), count},
                              {graph(k, turned.data(), 0.3).data(), count});
      };
      if (changes(*rates, state_size)) {
        throw SystemError(
            outline.state[i].place,
            fmt::format("{} can't wrap round, since a whole turn of it changes the motion",
                        in_quotes(outline.state[i].name)),
            "Take it out of the angles");
      }
      energy_repeats = energy_repeats && !(energy && changes(*energy, 1));
    }
  }
}

State System::ordinary_state(int number, const Units& units) const {
  State state(state_size);
  for (std::size_t i = 0; i < state.size(); ++i) {
    const std::size_t turns = (i + 1) * (i + 2) / 2 + 7 * static_cast<std::size_t>(number);
    const double share = 0.1 + 0.8 * golden_share(turns);
    const auto range = outline.ranges.find(outline.state[i].name);
    state[i] = range == outline.ranges.end()
                   ? share * units.of(i)
                   : std::lerp(range->second[0].value(), range->second[1].value(), share);
  }
  return state;
}

Constants System::constants(const double* parameters) const {
  Values numbers;
  for (const Number& number : numbers_) numbers.push_back(number.value());
  Constants found(constant_count);
  (*constants_)({{parameters, outline.parameters.size()}, numbers}, found.data());
  return found;
}

std::vector<Big> System::constants(const Big* parameters) const {
  std::vector<Big> lane(parameters, parameters + outline.parameters.size());
  for (const Number& number : numbers_) lane.push_back(big(number));
  ExactMachine machine(*exact_constants_, big_bits, {});
  machine.step(lane);
  std::vector<Big> found;
  for (std::size_t i = 0; i < constant_count; ++i) found.push_back(machine.result(i));
  return found;
}

Exprs System::constants(const Expr* parameters) const {
  Exprs lane(parameters, parameters + outline.parameters.size());
  for (const Number& number : numbers_) lane.emplace_back(number.value());
  return substituted(constants_graph_, lane, {});
}

std::optional<std::size_t> System::massless_coordinate(const Constants& constants,
                                                       const double* state, double time) const {
  const Values pivots = pivots_ ? (*pivots_)(constants, state, time) : Values();
  for (std::size_t i = 0; i < pivots.size(); i += 2) {
    if (std::isfinite(pivots[i]) && std::abs(pivots[i]) <= 1e-13 * std::abs(pivots[i + 1]))
      return pivot_coordinates_[i / 2];
  }
  return std::nullopt;
}

void System::refuse_mass(std::size_t coordinate, std::string_view where,
                         std::string_view remedy) const {
  const std::string& massless = outline.state[2 * coordinate].name;
  const TypedFormula lagrangian = formula_in(text, SystemText::lagrangian).value();
  const auto use = std::ranges::find_if(lagrangian.terms, [&](const Term& term) {
    return term.text == massless || term.text == massless + "_dot";
  });
  throw SystemError(lagrangian.passage.place_of(use == lagrangian.terms.end() ? 1 : use->column),
                    fmt::format("the mass matrix is singular{}: {} can move with no kinetic energy",
                                where, massless),
                    fmt::format(fmt::runtime(remedy), massless));
}

void System::check_parameters(const double* parameters) const {
  const Constants k = constants(parameters);
  std::optional<std::size_t> coordinate;
  for (int number = 0; number < ordinary_states && (number == 0 || coordinate); ++number)
    coordinate = massless_coordinate(k, ordinary_state(number).data(), 0.3 + number);
  if (coordinate)
    refuse_mass(*coordinate, "",
                "Add a term such as m*{}'^2/2, see that no mass is 0, or remove the coordinate");
  if (all_finite(k)) return;
  throw SystemError({outline.parameters.empty() ? SystemText::equations : SystemText::parameters},
                    "with these values a part of the equations has no finite value",
                    "Look for a division by 0, or the root or logarithm of a negative number");
}

void System::check_start(const Values& values) const {
  const Constants k = constants(values.data() + state_size);
  if (const auto coordinate = massless_coordinate(k, values.data(), 0))
    refuse_mass(*coordinate, " at this start",
                "Start values are 0 unless they are set, so set some");
  const Values slopes = (*rates)(k, values.data(), 0);
  for (std::size_t i = 0; i < state_size; ++i) {
    if (!std::isfinite(slopes[i]))
      throw InputError(
          "at this start, the rate of {} has no finite value. Start values are 0 unless they are "
          "set, so set some.",
          outline.state[i].name);
  }
}

}  // namespace swingmap
