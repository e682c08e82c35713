#include "core/base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <locale>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/number.hpp"

namespace swingmap {
namespace {

constexpr std::size_t longest_quote = 60;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return boost::replace_all_copy(std::string(text), from, to);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = std::tolower(c, std::locale::classic());
  return lower;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (true) {
    const std::size_t end = text.find_first_of(separators);
    pieces.push_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string> split_list(std::string_view text, std::string_view separators) {
  std::string list = trimmed(text);
  if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
  std::vector<std::string> pieces(1);
  int depth = 0;
  for (const char c : list) {
    depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    if (depth <= 0 && separators.find(c) != std::string_view::npos) {
      pieces.emplace_back();
    } else {
      pieces.back() += c;
    }
  }
  for (std::string& piece : pieces) piece = trimmed(piece);
  return pieces;
}

std::string in_quotes(std::string_view text) {
  std::string shown(text.substr(0, longest_quote));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return fmt::format("'{}{}'", shown, text.size() > longest_quote ? "..." : "");
}

std::string in_quotes_against(std::string_view text, std::string_view other) {
  constexpr std::size_t lead_in = 20;
  const std::size_t shared = std::ranges::mismatch(text, other).in1 - text.begin();
  if (std::max(text.size(), other.size()) <= longest_quote || shared <= longest_quote - lead_in)
    return in_quotes(text);
  std::size_t start = shared - lead_in;
  // A cut inside a character would leave text that is not UTF-8.
  while (start < shared && (text[start] & 0xc0) == 0x80) ++start;
  return in_quotes(fmt::format("...{}", text.substr(start)));
}

std::string_view nearest_name(std::string_view text, std::span<const std::string_view> names) {
  const std::string wanted = lower_case(trimmed(text)).substr(0, longest_quote);
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(2, wanted.size() / 2) + 1;
  for (const std::string_view name : names) {
    const bool is_cut_short = wanted.size() > 4 && name.starts_with(wanted);
    const std::size_t distance = is_cut_short ? 1 : edit_distance(wanted, lower_case(name));
    if (distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::size_t find_name(std::string_view what, std::string_view text,
                      std::span<const std::string_view> names) {
  constexpr std::size_t most_worth_listing = 20;
  const std::string wanted = lower_case(trimmed(text));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lower_case(names[i]) == wanted) return i;
  }
  const std::string_view nearest = nearest_name(text, names);
  const bool lists = nearest.empty() || names.size() <= most_worth_listing;
  throw InputError("unknown {} {}{}{}", what, in_quotes(text),
                   nearest.empty() ? "." : fmt::format("; did you mean '{}'?", nearest),
                   lists ? fmt::format(" Choose from: {}.", fmt::join(names, ", ")) : "");
}

std::string clock_text(double seconds, int decimals) {
  const bool fits = seconds == 0 || (seconds >= std::pow(0.1, decimals + 1) && seconds < 1e6);
  return fits ? fmt::format("{:.{}f} s", seconds, decimals) : fmt::format("{:.3g} s", seconds);
}

std::string rough_duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
  const double minutes = std::round(seconds / 60);
  if (minutes < 100) return fmt::format("{:.0f} min", minutes);
  if (minutes > 48 * 60) return fmt::format("{:.0f} days", minutes / (24 * 60));
  return fmt::format("{:.0f} h {:.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

long parse_whole(std::string_view text, long least, long most) {
  double value = std::nan("");
  try {
    value = Number::parse(text).value();
  } catch (const InputError&) {
    // The message below says more.
  }
  const bool in_range = value >= static_cast<double>(least) && value <= static_cast<double>(most);
  if (!in_range || value != std::floor(value)) {
    throw InputError("{} is not a whole number from {} to {}.", in_quotes(text), least, most);
  }
  return static_cast<long>(value);
}

}  // namespace swingmap
