#include "core/physics/systems/outline.hpp"

#include <algorithm>

namespace swingmap {
namespace {

using TermKind = Term::Kind;

constexpr std::size_t longest_name = 64;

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

/// The names in f(u, v), if that is what the terms are.
std::optional<std::vector<std::string>> arguments_in(std::span<const Term> terms) {
  std::vector<std::string> names;
  for (const Term& term : terms.first(terms.size() - 1)) {
    if (term.kind != TermKind::name) return std::nullopt;
    names.push_back(term.text);
  }
  return terms.back().kind == TermKind::call ? std::optional(names) : std::nullopt;
}

bool is_event(const Passage& line) {
  return line.text.starts_with("when") && line.text.find_first_of(" \t(") == 4 &&
         line.text.find_first_of(":<>") < line.text.find('=');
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
    add_variable(name_in(coordinate), coordinate.start, 2);
  const std::vector<Passage> lines = passage_of(text, SystemText::equations).pieces("\n");
  for (const Passage& line : lines) {
    if (!is_event(line)) read_line(line);
  }
  add_related_variables();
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
  for (const Passage& line : lines) {
    if (is_event(line)) read_event(line);
  }
  read_angles(text);
  read_ranges(text);
  for (const auto& [part, words] :
       {std::pair(SystemText::labels, &labels), {SystemText::units, &units}}) {
    for (const auto& [name, value] : entries_of(text, part)) {
      if (value.text.size() > longest_name)
        throw SystemError(value.start, fmt::format("this is over {} bytes long", longest_name),
                          "Shorten it");
      (*words)[plain_name(name)] = value.text;
    }
  }
}

void Outline::declare(const std::string& name, Meaning meaning) {
  if (name.size() > longest_name)
    throw SystemError(meaning.place, fmt::format("this name is over {} bytes long", longest_name),
                      "Shorten it");
  const bool starts_clock = name == "t" && meaning.kind == Meaning::Kind::parameter;
  if ((std::ranges::count(kept_names, name) > 0 && !starts_clock) ||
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

void Outline::add_variable(const std::string& name, TextPlace place, std::size_t order) {
  for (std::size_t i = 0; i < order; ++i) {
    if (state.size() == most_state_variables)
      throw SystemError(
          place, fmt::format("there are more than {} variables and speeds", most_state_variables),
          "Make the system smaller");
    state.push_back({i == 0 ? name : state.back().name + "_dot", place, false, i > 0});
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
  const auto arguments = left ? std::nullopt : arguments_in(std::span(terms).first(right));
  TypedFormula formula{line, {terms.begin() + static_cast<std::ptrdiff_t>(right), terms.end() - 1}};
  if (arguments || (left && left->second == 0)) {
    const Term& name = arguments ? terms[right - 1] : left->first;
    helpers.push_back({std::move(formula), arguments.value_or(std::vector<std::string>())});
    return declare(name.text,
                   {Meaning::Kind::helper, helpers.size() - 1, line.place_of(name.column)});
  }
  if (has_lagrangian)
    throw SystemError(line.place_of(left ? left->first.column : 1),
                      "the Lagrangian already gives the motion",
                      "Keep only helpers here, such as x = l*sin(a), or remove the Lagrangian");
  if (!left) {
    relations.push_back({line, terms});
    relations.back().terms.back().kind = TermKind::subtract;
    return;
  }
  add_variable(left->first.text, line.place_of(left->first.column), left->second);
  state.back().slope = std::move(formula);
}

// They are the names that have primes there and no line of their own, each to its highest order.
void Outline::add_related_variables() {
  struct Found {
    std::string name;
    TextPlace place;
    std::size_t order;
  };
  std::vector<Found> found;
  for (const auto& [line, terms] : relations) {
    for (std::size_t i = 0; i < terms.size() && found.size() <= most_state_variables; ++i) {
      std::size_t order = 0;
      while (i + order + 1 < terms.size() && terms[i + order + 1].kind == TermKind::prime) ++order;
      const Term& term = terms[i];
      i += order;
      if (order == 0 || term.kind != TermKind::name || names.contains(term.text)) continue;
      const auto known = std::ranges::find(found, term.text, &Found::name);
      if (known != found.end()) known->order = std::max(known->order, order);
      if (known == found.end()) found.push_back({term.text, line.place_of(term.column), order});
    }
  }
  if (found.size() < relations.size())
    throw SystemError(relations.back().passage.start, "this line gives no further variable's rate",
                      "Write it like x' = -x or m*x'' = -k*x. Start values are not given here");
  if (found.size() > relations.size())
    throw SystemError(found.back().place,
                      fmt::format("{} has no equation of its own", in_quotes(found.back().name)),
                      "Give one equation for each variable");
  for (const auto& [name, place, order] : found) add_variable(name, place, order);
}

std::string Outline::plain_name(const Passage& name) const {
  std::string plain =
      replaced(replaced(replaced(name.text, "'", "_dot"), "′", "_dot"), "’", "_dot");
  const auto found = names.find(plain);
  if (found == names.end() || found->second.kind == Meaning::Kind::helper)
    throw SystemError(name.start,
                      fmt::format("{} is not a variable or parameter", in_quotes(name.text)),
                      "Check its spelling, or remove the line");
  return plain;
}

void Outline::read_event(const Passage& line) {
  constexpr const char* example = "Write it like when y < 0: y' = -0.9*y'";
  if (events.size() == most_events)
    throw SystemError(line.start, fmt::format("there are more than {} events", most_events),
                      "Join some with or");
  const auto halves = line.parted_at(':');
  if (!halves || (*halves)[1].is_blank())
    throw SystemError(line.start, "this event resets nothing", example);
  Passage condition = (*halves)[0];
  condition.text.replace(0, 4, 4, ' ');
  Event& event = events.emplace_back(Event{{condition, condition.terms()}});
  for (const Passage& reset : (*halves)[1].items()) {
    const auto sides = reset.parted_at('=');
    if (!sides) throw SystemError(reset.start, "this is not a name and its new value", example);
    const Meaning& meaning = names.at(plain_name((*sides)[0]));
    if (meaning.kind != Meaning::Kind::state)
      throw SystemError(reset.start, "a parameter can't be reset",
                        "Make it a variable, with a line such as k' = 0");
    if (std::ranges::any_of(event.resets,
                            [&](const auto& one) { return one.first == meaning.index; }))
      throw SystemError(reset.start, "this variable is reset twice", "Keep one");
    event.resets.emplace_back(meaning.index, TypedFormula{(*sides)[1], (*sides)[1].terms()});
  }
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
    const std::string plain = plain_name(name);
    const auto found = names.find(plain);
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
