#include "core/physics/systems/system_text.hpp"

#include <algorithm>
#include <locale>
#include <utility>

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
    return parse_formula(text);
  } catch (const ExpressionError& error) {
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
      if (!std::exchange(is_inside, true)) all.push_back({place, ""});
      all.back().text += byte;
    }
    move_past(place, byte);
  }
  for (Passage& piece : all) piece.text = trimmed(piece.text);
  return all;
}

Passage passage_of(const SystemText& text, SystemText::Part part) {
  Passage passage{{part}, ""};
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
      throw SystemError(
          line.start, "this is not a name and its value",
          part == SystemText::ranges ? "Write it like x = -2, 2" : "Write it like g = 9.81");
    }
    entries.push_back({sides[0], sides[1]});
  }
  return entries;
}

}  // namespace swingmap
