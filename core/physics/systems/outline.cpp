#include "core/physics/systems/outline.hpp"

#include <algorithm>

#include "core/physics/systems/functions.hpp"

namespace swingmap {
namespace {

using TermKind = Term::Kind;

/// Tables, pins and formulas have their own use for these.
constexpr std::array<std::string_view, 8> kept_names{"t",    "pi",     "and",   "or",
                                                     "name", "colour", "color", "True"};

std::string name_in(const Passage& passage) {
  const std::vector<Term> terms = passage.terms();
  if (terms.size() == 1 && terms[0].kind == TermKind::name) return terms[0].text;
  throw SystemError(passage.start, fmt::format("{} is not a name", in_quotes(passage.text)),
                    "Use a letter, and then letters, digits or _");
}

Number number_in(const Passage& passage, std::string_view text) {
  try {
    return Number::parse(text);
  } catch (const InputError&) {
    throw SystemError(passage.start, fmt::format("{} is not a finite number", in_quotes(text)),
                      "Write it like 9.81, 8/3 or 120deg. A value that follows from others is a "
                      "line of the equations");
  }
}

/// Where the last whole value among the terms before `end` begins.
std::size_t start_of_value(const std::vector<Term>& terms, std::size_t end) {
  for (std::size_t wanted = 1; wanted > 0;) wanted = wanted - 1 + terms.at(--end).arity;
  return end;
}

/// The name and the number of primes, for x, x'' or SymPy's Derivative(x(t), (t, 2)).
std::optional<std::pair<Term, std::size_t>> derivative_in(std::span<const Term> terms) {
  const auto is = [&](std::size_t i, TermKind kind, std::string_view text) {
    return i < terms.size() && terms[i].kind == kind && terms[i].text == text;
  };
  const bool is_of_time = is(0, TermKind::name, "t") && terms.size() > 1 &&
                          terms[1].kind == TermKind::call && terms[1].arity == 1;
  const Term& name = terms[is_of_time ? 1 : 0];
  if (!is_of_time && name.kind != TermKind::name) return std::nullopt;
  std::size_t at = is_of_time ? 2 : 1;
  std::size_t order = 0;
  if (is(terms.size() - 1, TermKind::call, "Derivative")) {
    for (; is(at, TermKind::name, "t"); ++at) ++order;
    if (order == 1 && is(at + 1, TermKind::group, "") &&
        (is(at, TermKind::digits, "2") || is(at, TermKind::digits, "3"))) {
      order = terms[at].text == "2" ? 2 : 3;
      at += 2;
    }
    ++at;
  }
  for (; is(at, TermKind::prime, ""); ++at) ++order;
  return at == terms.size() ? std::optional(std::pair(name, order)) : std::nullopt;
}

}  // namespace

Outline::Outline(const SystemText& text)
    : has_lagrangian(!passage_of(text, SystemText::lagrangian).is_blank()) {
  const std::vector<Passage> coordinates = passage_of(text, SystemText::coordinates).pieces(", \n");
  if (has_lagrangian && coordinates.empty())
    throw SystemError({SystemText::coordinates}, "a Lagrangian needs its coordinates",
                      "List their names, such as x and y");
  for (const SystemText::Part part : {SystemText::coordinates, SystemText::dissipation}) {
    if (!has_lagrangian && !passage_of(text, part).is_blank()) {
      throw SystemError({part}, "this goes with a Lagrangian, and there is none",
                        "Give one, or leave this out and write lines such as x'' = -x");
    }
  }
  for (const Passage& coordinate : coordinates)
    add_variable(name_in(coordinate), coordinate.start, true);
  for (const Passage& line : passage_of(text, SystemText::equations).pieces("\n")) read_line(line);
  if (state.empty())
    throw SystemError({}, "nothing moves",
                      "Give a line such as x' = -x or x'' = -x, or a Lagrangian");
  for (const auto& [name, value] : entries_of(text, SystemText::parameters)) {
    if (parameters.size() == most_parameters)
      throw SystemError(name.start,
                        fmt::format("there are more than {} parameters", most_parameters),
                        "Write some of them as numbers");
    parameters.push_back({name_in(name), number_in(value, value.text)});
    declare(parameters.back().name, {Meaning::Kind::parameter, parameters.size() - 1, name.start});
  }
  read_angles(text);
  read_ranges(text);
}

void Outline::declare(const std::string& name, Meaning meaning) {
  constexpr std::size_t longest_name = 64;
  if (name.size() > longest_name)
    throw SystemError(meaning.place, fmt::format("this name is over {} bytes long", longest_name),
                      "Shorten it");
  const bool starts_clock = name == "t" && meaning.kind == Meaning::Kind::parameter;
  if ((std::ranges::count(kept_names, name) > 0 && !starts_clock) ||
      std::ranges::count(formula_functions(), name, &FormulaFunction::name) > 0 ||
      (name == "energy" && meaning.kind == Meaning::Kind::state)) {
    throw SystemError(meaning.place, fmt::format("{} already has a meaning", in_quotes(name)),
                      "Choose another name");
  }
  const auto [entry, is_new] = names.try_emplace(name, meaning);
  if (is_new) return;
  const TextPlace& first = entry->second.place;
  throw SystemError(
      meaning.place,
      fmt::format("{} is already defined, in line {} of the {}", in_quotes(name), first.line,
                  SystemText::keys.at(first.part)),
      meaning.kind == Meaning::Kind::parameter && entry->second.kind == Meaning::Kind::state
          ? "Start values are not parameters: in a file, they go below [set]"
          : "Remove or rename one of them");
}

void Outline::add_variable(const std::string& name, TextPlace place, bool is_second_order) {
  for (int order = 0; order <= (is_second_order ? 1 : 0); ++order) {
    if (state.size() == most_state_variables)
      throw SystemError(
          place, fmt::format("there are more than {} variables and speeds", most_state_variables),
          "Make the system smaller");
    state.push_back({order == 0 ? name : name + "_dot", place, false, order == 1});
    declare(state.back().name, {Meaning::Kind::state, state.size() - 1, place});
  }
}

void Outline::read_line(const Passage& line) {
  const std::vector<Term> terms = line.terms();
  const Term& last = terms.back();
  if (last.kind != TermKind::equals &&
      !(last.kind == TermKind::call && last.text == "Eq" && last.arity == 2)) {
    throw SystemError(line.start,
                      "this line has no =", "Write each equation on one line, like x' = -x");
  }
  const std::size_t right = start_of_value(terms, terms.size() - 1);
  const auto left = derivative_in(std::span(terms).first(right));
  if (!left)
    throw SystemError(
        line.start, "the left side must be one name, with up to two primes",
        "Write x' for dx/dt, and x'' = -k*x/m for m*x'' = -k*x. Start values are not given here");
  const auto& [name, order] = *left;
  const TextPlace place = line.place_of(name.column);
  TypedFormula formula{line, {terms.begin() + static_cast<std::ptrdiff_t>(right), terms.end() - 1}};
  if (order == 0) {
    helpers.push_back(std::move(formula));
    return declare(name.text, {Meaning::Kind::helper, helpers.size() - 1, place});
  }
  if (has_lagrangian)
    throw SystemError(place, "the Lagrangian already gives the motion",
                      "Keep only helpers here, such as x = l*sin(a), or remove the Lagrangian");
  if (order > 2)
    throw SystemError(place, "equations are of the first or second order",
                      "Give the second derivative a name, as in x'' = a and a' = -x");
  add_variable(name.text, place, order == 2);
  state.back().slope = std::move(formula);
}

void Outline::read_angles(const SystemText& text) {
  for (const Passage& angle : passage_of(text, SystemText::angles).pieces(", \n")) {
    const auto found = std::ranges::find(state, angle.text, &StateVariable::name);
    if (found == state.end() || found->is_speed)
      throw SystemError(angle.start,
                        fmt::format("{} is not a variable or coordinate", in_quotes(angle.text)),
                        "List only those that wrap round");
    found->is_angle = true;
    found->place = angle.start;
  }
}

void Outline::read_ranges(const SystemText& text) {
  for (const auto& [name, value] : entries_of(text, SystemText::ranges)) {
    const std::string plain =
        name.text.ends_with('\'') ? name.text.substr(0, name.text.size() - 1) + "_dot" : name.text;
    const auto found = names.find(plain);
    if (found == names.end() || found->second.kind == Meaning::Kind::helper)
      throw SystemError(name.start,
                        fmt::format("{} is not a variable or parameter", in_quotes(name.text)),
                        "Check its spelling, or remove the line");
    if (found->second.kind == Meaning::Kind::state && state[found->second.index].is_angle)
      throw SystemError(name.start, "an angle's range is always one turn", "Remove the line");
    std::vector<Number> ends;
    for (const std::string& end : split_list(value.text)) ends.push_back(number_in(value, end));
    if (ends.size() != 2 || !(ends[1].value() - ends[0].value() > 1e-100) ||
        ends[1].value() - ends[0].value() > 1e100)
      throw SystemError(value.start, "a range is two numbers, the lower first",
                        "Write it like -2, 2");
    if (!ranges.try_emplace(plain, std::array{ends[0], ends[1]}).second)
      throw SystemError(name.start, "this name has a range already", "Keep one");
  }
}

}  // namespace swingmap
