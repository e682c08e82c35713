#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace swingmap {

std::string trimmed(std::string_view text);
/// Of ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// With `to` in place of every `from`, which must not be empty.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
/// The trimmed pieces between any of the separators; empty pieces are kept.
std::vector<std::string> split(std::string_view text, std::string_view separators);
/// The same for a list of numbers, which may stand in square brackets. Round ones are not split.
std::vector<std::string> split_list(std::string_view text, std::string_view separators = ",");
/// A piece of user's text, quoted for a message: shortened, and with no control characters.
std::string in_quotes(std::string_view text);
/// The same for a message that compares two texts: it keeps the place where this one first differs
/// from `other`.
std::string in_quotes_against(std::string_view text, std::string_view other);

/// The name that `text` is most likely meant for; empty if none is near.
std::string_view nearest_name(std::string_view text, std::span<const std::string_view> names);

/// Where `text` stands among `names`, whatever its case. Throws an InputError that offers the
/// nearest name; `what` says what kind of name was wanted.
std::size_t find_name(std::string_view what, std::string_view text,
                      std::span<const std::string_view> names);

/// The same among things that have a `name`.
template <class Items>
std::size_t find_named(std::string_view what, std::string_view text, const Items& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return find_name(what, text, names);
}

/// The names that users type for an enum whose values count up from 0.
template <class Enum, std::size_t Count>
struct EnumNames {
  std::string_view what;
  std::array<std::string_view, Count> names;

  [[nodiscard]] constexpr std::string_view operator[](Enum value) const {
    return names.at(static_cast<std::size_t>(value));
  }
  [[nodiscard]] Enum parse(std::string_view text) const {
    return static_cast<Enum>(find_name(what, text, names));
  }
};

/// A rough length of time, such as "40 s", "12 min" or "3 h 20 min".
std::string rough_duration(double seconds);
/// A simulated time, with so many decimals, or in three figures if those would not suit it.
std::string clock_text(double seconds, int decimals);

/// A whole number from `least` to `most`, or an InputError.
long parse_whole(std::string_view text, long least, long most);

}  // namespace swingmap
