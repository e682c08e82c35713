#include "core/physics/systems/translator.hpp"

#include <fmt/ranges.h>
#include <algorithm>

#include "core/base/big.hpp"
#include "core/graph/rewriting.hpp"
#include "core/physics/models/dynamics.hpp"
#include "core/physics/systems/functions.hpp"

namespace swingmap {
namespace {

constexpr std::size_t longest_chain_of_names = 200;
constexpr std::size_t most_terms = 200'000;

void check_depth(const Expr& x, const std::function<TextPlace()>& place) {
  if (x.depth() > deepest_graph) {
    throw SystemError(
        place(),
        fmt::format("this is more than {} operations deep, with its helpers and derivatives",
                    deepest_graph),
        "Nest fewer functions, or split a long sum among helpers");
  }
}

std::string suggestion(std::string_view name, const std::vector<std::string_view>& known,
                       std::string_view otherwise) {
  const std::string_view nearest = nearest_name(name, known);
  // Any short name is near any other.
  const bool is_likely =
      !nearest.empty() && (name.size() > 2 || lower_case(nearest) == lower_case(name));
  return is_likely ? fmt::format("Did you mean '{}'? If not, {}", nearest, otherwise)
                   : fmt::format("Check its spelling, or {}", otherwise);
}

}  // namespace

Translator::Translator(const Outline& outline)
    : outline_(outline),
      state_(inputs(Op::lane, 0, outline.state.size())),
      time_(inputs(Op::lane, state_.size(), 1).front()),
      parameters_(inputs(Op::shared, 0, outline.parameters.size())),
      slopes_(state_.size()),
      helpers_(outline.helpers.size()) {
  const auto start = outline.names.find("t");
  clock_ = start == outline.names.end() ? time_ : time_ + parameters_[start->second.index];
}

Expr Translator::value_in(const Operand& operand, Operand::Kind kind, TextPlace place) {
  if (operand.kind == kind) return operand.value;
  if (operand.kind == Operand::Kind::group)
    throw SystemError(place, "there is a comma inside brackets",
                      "Write decimals with a point, as in 9.81");
  if (kind == Operand::Kind::number) return if_positive(operand.value, 1, 0);
  throw SystemError(place, "a comparison belongs here", "Write it like x^2 + y^2 > 4");
}

Exprs Translator::values_in(const Operands& operands, Operand::Kind kind, TextPlace place) {
  Exprs values;
  for (const Operand& operand : operands) values.push_back(value_in(operand, kind, place));
  return values;
}

Expr Translator::number_of(const TypedFormula& formula) {
  const auto& [passage, terms] = formula;
  return value_in(operand_of(passage, terms), Operand::Kind::number, passage.start);
}

Expr Translator::condition_of(const TypedFormula& formula) {
  const auto& [passage, terms] = formula;
  return value_in(operand_of(passage, terms), Operand::Kind::condition, passage.start);
}

Exprs Translator::arguments_of(const TypedFormula& formula) {
  std::vector<Term> terms = formula.terms;
  terms.back().kind = Term::Kind::group;
  return values_in(operand_of(formula.passage, terms).members, Operand::Kind::number,
                   formula.passage.start);
}

Translator::Operand Translator::operand_of(const Passage& passage, const std::vector<Term>& terms) {
  // Functions that call each other can make a vast formula from a few lines.
  if ((terms_read_ += terms.size()) > most_terms)
    throw SystemError(
        passage.start,
        fmt::format("with its functions written out, the system has more than {} terms",
                    most_terms),
        "Make it smaller");
  return evaluate<Operand>(terms, [&](const Term& term, const Operands& operands) {
    const Site site{passage, term};
    Operand result = applied(site, operands);
    check_depth(result.value, [&] { return site.place(); });
    return result;
  });
}

Translator::Operand Translator::applied(const Site& site, const Operands& operands) {
  using Kind = Term::Kind;
  const Kind kind = site.term.kind;
  if (kind == Kind::digits) return {literal(site)};
  if (kind == Kind::name) return named(site);
  if (kind == Kind::call) return {called(site, operands)};
  if (kind == Kind::group) return {0, Operand::Kind::group, operands};
  constexpr auto condition = Operand::Kind::condition;
  const Operand::Kind wanted =
      kind == Kind::both || kind == Kind::either ? condition : Operand::Kind::number;
  // Finding a place is slow in a long formula.
  const bool fits = std::ranges::all_of(
      operands, [&](const Operand& one) { return one.kind == wanted || one.kind == condition; });
  const Exprs x = values_in(operands, wanted, fits ? TextPlace() : site.place());
  switch (kind) {
    case Kind::negate:
      return {-x[0]};
    case Kind::degrees:
      return {x[0] * (exact_pi() / 180)};
    case Kind::add:
      return {sum_in_formula(x[0], x[1])};
    case Kind::subtract:
      return {sum_in_formula(x[0], -x[1])};
    case Kind::multiply:
      return {product_in_formula(x[0], x[1])};
    case Kind::divide:
      return {quotient_in_formula(x[0], x[1])};
    case Kind::power:
      return {power_in_formula(x[0], x[1])};
    case Kind::prime:
      return {rate_of(x[0], site.place())};
    case Kind::above:
      return {x[0] - x[1], condition};
    case Kind::at_least:
      return {x[0] - x[1] + tiny(), condition};
    case Kind::below:
      return {x[1] - x[0], condition};
    case Kind::at_most:
      return {x[1] - x[0] + tiny(), condition};
    case Kind::both:
      return {min(x[0], x[1]), condition};
    case Kind::either:
      return {max(x[0], x[1]), condition};
    default:
      throw SystemError(site.place(), "no = belongs here",
                        "Give only the formula, and compare with < or >");
  }
}

Expr Translator::literal(const Site& site) {
  const std::string& digits = site.term.text;
  if (const auto found = known_numbers_.find(digits); found != known_numbers_.end())
    return found->second;
  Number number;
  try {
    number = Number::parse(digits);
  } catch (const InputError&) {
    throw SystemError(site.place(), "this number is too large or too long", "Give one below 1e308");
  }
  if (is_plain_number(number.value()) && big(number) == number.value())
    return known_numbers_[digits] = number.value();
  numbers_.push_back(number);
  return known_numbers_[digits] =
             inputs(Op::shared, parameters_.size() + numbers_.size() - 1, 1).front();
}

Translator::Operand Translator::named(const Site& site) {
  using Kind = Outline::Meaning::Kind;
  const std::string& name = site.term.text;
  if (const auto found = arguments_.find(name); found != arguments_.end()) return {found->second};
  if (const auto found = outline_.names.find(name); found != outline_.names.end()) {
    const std::size_t index = found->second.index;
    used_names_.insert(name);
    if (name == "t") return {clock_};
    if (found->second.kind != Kind::helper)
      return {(found->second.kind == Kind::state ? state_ : parameters_)[index]};
    if (helpers_[index]) return {*helpers_[index]};
    return {outline_.helpers[index].arguments.empty()
                ? defined(helpers_[index], outline_.helpers[index].formula, name, site.place())
                : own_function(site, outline_.helpers[index], {})};
  }
  if (name == "t") return {time_};
  if (name == "pi") return {exact_pi()};
  if (name == "True") return {1, Operand::Kind::condition};
  if (std::ranges::count(formula_functions(), name, &FormulaFunction::name) > 0) {
    throw SystemError(site.place(), fmt::format("{} is a function", name),
                      fmt::format("Put its value in brackets, as in {0}(x) or {0}(x)^2", name));
  }
  std::vector<std::string_view> known{"t", "pi"};
  for (const auto& entry : outline_.names) known.emplace_back(entry.first);
  throw SystemError(site.place(), fmt::format("unknown name {}", in_quotes(name)),
                    name == "e" || name == "E"
                        ? "Write exp(1) for Euler's number, or add it to the parameters"
                        : suggestion(name, known, "add it to the parameters"),
                    name);
}

Expr Translator::called(const Site& site, const Operands& operands) {
  const std::string& name = site.term.text;
  if (name == "Derivative") return sympy_derivative(site, operands);
  if (name == "Piecewise") return sympy_piecewise(site, operands);
  const Exprs x = values_in(operands, Operand::Kind::number, site.place());
  const auto function = std::ranges::find(formula_functions(), name, &FormulaFunction::name);
  if (const auto found = outline_.names.find(name); found != outline_.names.end()) {
    if (const std::size_t i = found->second.index;
        found->second.kind == Outline::Meaning::Kind::helper &&
        !outline_.helpers[i].arguments.empty())
      return own_function(site, outline_.helpers[i], x);
    // SymPy writes x(t) for x.
    if (x.size() == 1 && x[0].identity() == clock_.identity() &&
        found->second.kind != Outline::Meaning::Kind::parameter)
      return named(site).value;
    if (function == formula_functions().end())
      throw SystemError(site.place(), fmt::format("{} is not a function", in_quotes(name)),
                        "Put * between it and the bracket");
  }
  if (function == formula_functions().end()) {
    std::vector<std::string_view> known;
    for (const FormulaFunction& one : formula_functions()) known.push_back(one.name);
    throw SystemError(site.place(), fmt::format("unknown function {}", in_quotes(name)),
                      suggestion(name.starts_with("arc") ? "a" + name.substr(3) : name, known,
                                 "put * before the bracket if it is a product"));
  }
  if (x.size() < function->least_values || x.size() > function->most_values) {
    throw SystemError(
        site.place(),
        fmt::format("{} takes {}", name, function->least_values == 1 ? "one value" : "two values"),
        name == "log" ? "For another base, write log(x)/log(10)"
                      : "Put commas between values, and write decimals with a point");
  }
  const auto sines = name == "sin" || name == "cos" ? sines_from_parts(x[0]) : std::nullopt;
  return sines ? (name == "sin" ? sines->sin : sines->cos) : function->of(x);
}

Expr Translator::own_function(const Site& site, const Outline::Helper& helper,
                              const Exprs& values) {
  const std::string& name = site.term.text;
  if (values.size() != helper.arguments.size())
    throw SystemError(site.place(),
                      fmt::format("{} takes {} value{}", name, helper.arguments.size(),
                                  helper.arguments.size() == 1 ? "" : "s"),
                      fmt::format("Write it like {}({})", name, fmt::join(helper.arguments, ", ")));
  std::map<std::string, Expr, std::less<>> arguments;
  for (std::size_t i = 0; i < values.size(); ++i) arguments[helper.arguments[i]] = values[i];
  std::optional<Expr> value;
  return defined(value, helper.formula, name, site.passage.start, std::move(arguments));
}

// Each angle's own sine and cosine are needed anyway, and give those of a sum in four operations.
std::optional<SinCos<Expr>> Translator::sines_from_parts(const Expr& angle) const {
  constexpr std::size_t deepest_sum = 5;
  const Exprs& parts = angle.operands();
  if (angle.op() == Op::lane) {
    const auto variable = static_cast<std::size_t>(angle.detail());
    if (variable >= state_.size() || !outline_.state[variable].is_angle) return std::nullopt;
    return sin_cos(angle);
  }
  const bool is_doubled = angle.op() == Op::mul && parts[0].is(2);
  if ((angle.op() != Op::add && angle.op() != Op::sub && !is_doubled) ||
      angle.depth() > deepest_sum)
    return std::nullopt;
  const auto second = sines_from_parts(parts[1]);
  const auto first = is_doubled ? second : sines_from_parts(parts[0]);
  if (!first || !second) return std::nullopt;
  return difference(*first, {angle.op() == Op::sub ? second->sin : -second->sin, second->cos});
}

Expr Translator::sympy_derivative(const Site& site, const Operands& operands) {
  const TextPlace place = site.place();
  Expr x = value_in(operands.front(), Operand::Kind::number, place);
  for (const Operand& by :
       std::span(operands).subspan(std::min<std::size_t>(1, operands.size() - 1))) {
    const bool is_twice = by.members.size() == 2 && by.members[1].value.is(2);
    if (operands.size() == 1 ||
        (is_twice ? by.members[0] : by).value.identity() != clock_.identity()) {
      throw SystemError(place, "only derivatives in time can be taken",
                        "Write x', Derivative(x, t) or Derivative(x, (t, 2))");
    }
    x = rate_of(is_twice ? rate_of(x, place) : x, place);
  }
  return x;
}

Expr Translator::sympy_piecewise(const Site& site, const Operands& operands) {
  const TextPlace place = site.place();
  Expr value;
  for (std::size_t i = operands.size(); i-- > 0;) {
    const Operands& pair = operands[i].members;
    if (pair.size() != 2 || (i + 1 == operands.size() && !pair[1].value.is(1))) {
      throw SystemError(
          place, "Piecewise takes pairs of a value and a condition, of which the last is True",
          "Write it like Piecewise((x, x > 0), (0, True))");
    }
    const Expr own = value_in(pair[0], Operand::Kind::number, place);
    const Expr test = value_in(pair[1], Operand::Kind::condition, place);
    value = test.is(1) ? own : if_positive(test, own, value);
    check_depth(value, [&] { return place; });
  }
  return value;
}

Expr Translator::defined(std::optional<Expr>& value, const TypedFormula& formula,
                         const std::string& name, TextPlace asked_at,
                         std::map<std::string, Expr, std::less<>> arguments) {
  if (value) return *value;
  if (const auto first = std::ranges::find(begun_, name); first != begun_.end()) {
    throw SystemError(asked_at,
                      fmt::format("{} is circular: {} needs {}", in_quotes(name),
                                  fmt::join(first, begun_.end(), " needs "), name),
                      "Write it without itself");
  }
  if (begun_.size() == longest_chain_of_names) {
    throw SystemError(
        asked_at, fmt::format("more than {} helpers each need the next", longest_chain_of_names),
        "Join some of them into one");
  }
  begun_.push_back(name);
  std::swap(arguments, arguments_);
  value = number_of(formula);
  std::swap(arguments, arguments_);
  begun_.pop_back();
  return *value;
}

Expr Translator::slope_of(std::size_t variable, TextPlace asked_at) {
  if (outline_.has_speed(variable)) return state_[variable + 1];
  if (const std::optional<Expr>& known = slopes_[variable]) return *known;
  const Outline::StateVariable& own = outline_.state[variable];
  const std::string name = outline_.primed(variable) + "'";
  if (own.slope && std::ranges::count(begun_, name) == 0)
    return defined(slopes_[variable], *own.slope, name, asked_at);
  if (!outline_.has_lagrangian) return unknown_for(variable);
  throw SystemError(asked_at, fmt::format("this needs the acceleration {}", name),
                    "A Lagrangian or dissipation holds only coordinates, their speeds and t");
}

Expr Translator::unknown_for(std::size_t variable) {
  const auto place =
      static_cast<std::size_t>(std::ranges::find(unsolved_, variable) - unsolved_.begin());
  if (place == unsolved_.size()) {
    unsolved_.push_back(variable);
    unknowns_.push_back(inputs(Op::lane, state_.size() + 1 + place, 1).front());
  }
  return unknowns_[place];
}

void Translator::solve(const Exprs& rates) {
  std::ranges::fill(slopes_, std::nullopt);
  std::ranges::fill(helpers_, std::nullopt);
  rates_.clear();
  for (std::size_t i = 0; i < rates.size(); ++i) slopes_[unsolved_[i]] = rates[i];
}

Expr Translator::rate_of(const Expr& x, TextPlace place) {
  if (const auto found = rates_.find(x.identity()); found != rates_.end())
    return found->second.second;
  Exprs variables{time_};
  Exprs slopes{1};
  for (const Expr& node : nodes_of({x})) {
    if (node.op() != Op::lane || node.identity() == time_.identity()) continue;
    if (node.detail() > static_cast<double>(state_.size()))
      throw SystemError(place, "this needs a higher derivative than the equations give",
                        "Write it with lower ones");
    variables.push_back(node);
    slopes.push_back(slope_of(static_cast<std::size_t>(node.detail()), place));
  }
  // Without sharing, each further derivative would be several times the size of the last.
  Expr rate = interned_(derivatives({x}, variables, slopes, place).front());
  rates_.try_emplace(x.identity(), x, rate);
  return rate;
}

Exprs Translator::derivatives(const Exprs& results, const Exprs& variables, const Exprs& slopes,
                              TextPlace place) {
  nodes_differentiated_ += nodes_of(results).size();
  if (nodes_differentiated_ > most_nodes_differentiated) {
    throw SystemError(place,
                      fmt::format("its derivatives go through more than {} operations",
                                  most_nodes_differentiated),
                      "Make the system smaller");
  }
  Exprs found = tangents(results, variables, slopes);
  for (const Expr& one : found) check_depth(one, [&] { return place; });
  return found;
}

void Translator::check_helpers() {
  for (const auto& [name, meaning] : outline_.names) {
    if (meaning.kind != Outline::Meaning::Kind::helper) continue;
    const auto& [formula, names] = outline_.helpers[meaning.index];
    std::map<std::string, Expr, std::less<>> arguments;
    for (const std::string& argument : names) arguments[argument] = time_;
    std::optional<Expr> unkept;
    defined(names.empty() ? helpers_[meaning.index] : unkept, formula, name, meaning.place,
            arguments);
  }
}

}  // namespace swingmap
