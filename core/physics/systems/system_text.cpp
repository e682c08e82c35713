#include "core/physics/systems/system_text.hpp"

#include <algorithm>
#include <locale>
#include <utility>
#include "core/physics/systems/mathematica.hpp"

namespace swingmap {
namespace {

bool starts_a_character(char byte) { return (byte & 0xc0) != 0x80; }

void move_past(TextPlace& place, char byte) {
  if (byte == '\n') {
    place = {place.part, place.line + 1, 1};
  } else if (starts_a_character(byte)) {
    ++place.column;
  }
}

bool names_dt(const SystemText& text) {
  const auto defines_it = [&](SystemText::Part part, std::string_view separators) {
    return std::ranges::any_of(
        Passage{{}, text[part]}.pieces(separators), [](const Passage& piece) {
          return piece.text.substr(0, piece.text.find_first_of(" \t=('")) == "dt";
        });
  };
  return defines_it(SystemText::parameters, "\n") || defines_it(SystemText::equations, "\n") ||
         defines_it(SystemText::coordinates, ", \n");
}

}  // namespace

SystemError::SystemError(TextPlace its_place, std::string_view fault, std::string_view remedy,
                         std::string its_unknown)
    : InputError("{}, line {}, column {}: {}. {}.", SystemText::keys.at(its_place.part),
                 its_place.line, its_place.column, fault, remedy),
      place(its_place),
      sentences(fmt::format("{}. {}.", fault, remedy)),
      unknown(std::move(its_unknown)) {}

TextPlace Passage::place_of(std::size_t character) const {
  TextPlace place = start;
  for (const char byte : text) {
    if (starts_a_character(byte) && --character == 0) break;
    move_past(place, byte);
  }
  return place;
}

std::vector<Term> Passage::terms() const {
  try {
    return parse_formula(text, dt_is_a_name);
  } catch (const ExpressionError& error) {
    if (const std::string plain = from_mathematica(text); !plain.empty())
      throw SystemError(place_of(error.column), "there are square brackets", "Write " + plain);
    throw SystemError(place_of(error.column), error.fault, error.remedy);
  }
}

std::vector<Passage> Passage::pieces(std::string_view separators) const {
  std::vector<Passage> all;
  bool is_inside = false;
  TextPlace place = start;
  for (const char byte : text) {
    if (separators.find(byte) != std::string_view::npos) {
      is_inside = false;
    } else if (is_inside || !std::isspace(byte, std::locale::classic())) {
      if (!std::exchange(is_inside, true)) all.push_back({place, "", dt_is_a_name});
      all.back().text += byte;
    }
    move_past(place, byte);
  }
  for (Passage& piece : all) piece.text = trimmed(piece.text);
  return all;
}

std::optional<std::array<Passage, 2>> Passage::parted_at(char mark) const {
  const std::size_t at = text.find(mark);
  if (at == std::string::npos) return std::nullopt;
  TextPlace place = start;
  for (const char byte : text.substr(0, at + 1)) move_past(place, byte);
  return std::array{Passage{start, trimmed(text.substr(0, at)), dt_is_a_name},
                    Passage{place, text.substr(at + 1), dt_is_a_name}};
}

std::vector<Passage> Passage::items() const {
  Passage marked = *this;
  for (int depth = 0; char& byte : marked.text) {
    depth += (byte == '(' ? 1 : 0) - (byte == ')' ? 1 : 0);
    if (byte == ',' && depth == 0) byte = '\v';
  }
  return marked.pieces("\v");
}

Passage passage_of(const SystemText& text, SystemText::Part part) {
  Passage passage{{part}, "", names_dt(text)};
  bool in_comment = false;
  for (const char byte : text[part]) {
    in_comment = byte == '#' || (in_comment && byte != '\n');
    if (!in_comment) passage.text += byte;
  }
  return passage;
}

std::vector<NamedValue> entries_of(const SystemText& text, SystemText::Part part) {
  std::vector<NamedValue> entries;
  for (const Passage& line : passage_of(text, part).pieces("\n")) {
    const std::vector<Passage> sides = line.pieces("=");
    if (sides.size() != 2) {
      constexpr std::array examples{"g = 9.81", "x = -2, 2", "x = height", "x = m"};
      throw SystemError(
          line.start, "this is not a name and its value",
          fmt::format("Write it like {}", examples.at(part - SystemText::parameters)));
    }
    entries.push_back({sides[0], sides[1]});
  }
  return entries;
}

}  // namespace swingmap
