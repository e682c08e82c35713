#pragma once

#include <array>
#include <string>
#include <vector>

#include <optional>
#include "core/base/expression.hpp"
#include "core/base/text.hpp"

namespace swingmap {

/// A system as it was typed, in parts that are each plain text. `#` starts a comment.
struct SystemText {
  enum Part : std::size_t {
    name,
    coordinates,  ///< Names, with commas between, as are the angles.
    angles,
    equations,
    lagrangian,
    dissipation,
    energy,
    escape,
    formula,
    drawing,
    parameters,  ///< Lines such as "g = 9.81".
    ranges,      ///< Lines such as "x = -2, 2".
    labels,      ///< Lines such as "x = height".
    units,       ///< Lines such as "x = m".
    count,
  };
  static constexpr std::array<std::string_view, count> keys{
      "name",   "coordinates", "angles",  "equations",  "lagrangian", "dissipation", "energy",
      "escape", "formula",     "drawing", "parameters", "ranges",     "labels",      "units"};
  static constexpr std::size_t most_bytes = 65536;

  std::array<std::string, count> parts;

  std::string& operator[](Part part) { return parts.at(part); }
  const std::string& operator[](Part part) const { return parts.at(part); }
  // NOLINTNEXTLINE(modernize-use-nullptr): no pointer here
  auto operator<=>(const SystemText&) const = default;
};

/// A place in a system's text. Lines and columns count from 1, and columns count characters.
struct TextPlace {
  SystemText::Part part = SystemText::equations;
  std::size_t line = 1;
  std::size_t column = 1;
};

class SystemError : public InputError {
 public:
  SystemError(TextPlace its_place, std::string_view fault, std::string_view remedy,
              std::string its_unknown = {});

  TextPlace place;
  std::string sentences;  ///< The fault and its remedy, without the place.
  std::string unknown;    ///< The name, if the fault is that nothing defines it.
};

/// Some of a part's text, without comments.
struct Passage {
  TextPlace start;
  std::string text;
  bool dt_is_a_name = false;  ///< In its system, so that dx/dt is a quotient.

  /// Of the character with this number, from 1.
  [[nodiscard]] TextPlace place_of(std::size_t character) const;
  /// Throws SystemError.
  [[nodiscard]] std::vector<Term> terms() const;
  /// The pieces between any of the separators, trimmed. Blank ones are left out.
  [[nodiscard]] std::vector<Passage> pieces(std::string_view separators) const;
  /// What comes before the first such character and after it, if there is one.
  [[nodiscard]] std::optional<std::array<Passage, 2>> parted_at(char mark) const;
  /// The pieces between commas that are outside brackets.
  [[nodiscard]] std::vector<Passage> items() const;
  [[nodiscard]] bool is_blank() const { return pieces("").empty(); }
};

Passage passage_of(const SystemText& text, SystemText::Part part);

/// A line such as "g = 9.81".
struct NamedValue {
  Passage name;
  Passage value;
};

/// Of the parameters or a later part. Throws SystemError.
std::vector<NamedValue> entries_of(const SystemText& text, SystemText::Part part);

}  // namespace swingmap
