#include "core/compute/fitting/heading_hints.hpp"

#include <fmt/ranges.h>
#include <algorithm>

#include "core/base/text.hpp"

namespace swingmap {
namespace {

/// In lower case. "bobX", "bob_x" and "Bob X" each have two, and so has "x1".
std::vector<std::string> words_of_name(std::string_view name) {
  std::string plain(name);
  for (const auto& [small, digit] : {std::pair("₀", "0"), {"₁", "1"}, {"₂", "2"}, {"₃", "3"}})
    plain = replaced(plain, small, digit);
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string spaced;
  for (char last = ' '; const char c : plain) {
    if (is_digit(c) != is_digit(last) || (c >= 'A' && c <= 'Z' && last >= 'a')) spaced += ' ';
    spaced += last = c;
  }
  std::vector<std::string> words = split(lower_case(spaced), " _{}.-#");
  std::erase(words, "");
  return words;
}

/// `any` has spaces between its words.
bool has_word(std::string_view name, std::string_view any) {
  const std::vector<std::string> words = words_of_name(name);
  return std::ranges::find_first_of(words, split(any, " ")) != words.end();
}

}  // namespace

bool names_time(const Heading& heading) {
  return lower_case(heading.name) == "t" || has_word(heading.name, "time timestamp elapsed");
}

bool names_trial(const Heading& heading) {
  return lower_case(heading.name) == "trial" || lower_case(heading.name) == "run";
}

bool names_angle(const Heading& heading) {
  return heading.is_of(Unit::Of::angle) ||
         (!heading.unit && has_word(heading.name, "angle theta phi θ φ ϕ"));
}

bool names_no_place(const Heading& heading) {
  if (heading.unit) return heading.unit->per_time > 0;
  return has_word(heading.name,
                  "omega ω v vx vy vel velocity speed rate dot ax ay acc accel acceleration energy "
                  "momentum force frame index");
}

std::optional<Coordinate> coordinate_in(const Heading& heading) {
  std::vector<std::string> words = words_of_name(heading.name);
  // As in xa and yb.
  if (words.size() == 1 && words[0].size() == 2)
    words = {words[0].substr(0, 1), words[0].substr(1)};
  const auto axis =
      std::ranges::find_if(words, [](const auto& word) { return word == "x" || word == "y"; });
  // Tracker's p_{x} and a_{x} are a momentum and an acceleration.
  const bool is_subscript = axis != words.begin() && words.size() == 2 && words[0].size() == 1 &&
                            std::string_view("vap").find(words[0]) != std::string_view::npos;
  if (axis == words.end() || is_subscript || heading.is_of(Unit::Of::angle)) return std::nullopt;
  const std::size_t which = *axis == "x" ? 0 : 1;
  words.erase(axis);
  return Coordinate{trimmed(fmt::format("{} {}", heading.run, fmt::join(words, " "))), which};
}

double rank_from_pivot(std::string_view name) {
  if (has_word(name, "pivot origin hinge axle 0")) return 0;
  if (has_word(name, "upper top inner first elbow 1")) return 1;
  if (has_word(name, "second middle 2")) return 2;
  return has_word(name, "lower bottom outer third tip 3") ? 3 : 2.5;
}

}  // namespace swingmap
