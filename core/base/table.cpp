#include "core/base/table.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/tokenizer.hpp>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/number.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_table_bytes = 64 << 20;
constexpr std::size_t most_table_columns = 256;

std::vector<std::string> fields_of(const std::string& line, char separator) {
  std::vector<std::string> fields;
  for (const std::string& field : boost::tokenizer(
           line, boost::escaped_list_separator<char>("", std::string(1, separator), "\""))) {
    // A unit in brackets belongs to the name before it.
    if (separator == ' ' && !fields.empty() && field.find_first_of("([") == 0) {
      fields.back() += field;
    } else if (separator != ' ' || !field.empty()) {
      fields.push_back(trimmed(field));
    }
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

/// NaN for a gap, and nothing for text.
std::optional<double> number_in(std::string field) {
  if (field.empty() || field == "-" || field == "NA" || field == "#N/A") return std::nan("");
  boost::replace_first(field, "−", "-");
  boost::replace_first(field, ",", ".");
  double value = 0;
  const char* const end = field.data() + field.size();
  const auto read = std::from_chars(field.data() + (field[0] == '+' ? 1 : 0), end, value);
  if (read.ptr == end && read.ec == std::errc()) return std::isfinite(value) ? value : std::nan("");
  if (!field.ends_with("deg") && field.find("pi") == std::string::npos) return std::nullopt;
  try {
    return Number::parse(field).value();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Empty unless it is a row of numbers. A label or remark among many numbers counts as a gap.
std::vector<double> numbers_in(const std::vector<std::string>& fields) {
  std::vector<double> row;
  long texts = 0;
  for (const std::string& field : fields) {
    const std::optional<double> number = number_in(field);
    texts += number ? 0 : 1;
    row.push_back(number.value_or(std::nan("")));
  }
  if (3 * texts > std::ranges::count_if(row, [](double x) { return !std::isnan(x); })) row.clear();
  return row;
}

char separator_of(std::span<const std::string> lines) {
  return std::ranges::max(std::string_view("\t;, "), {}, [&](char separator) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / 300)
      count += numbers_in(fields_of(lines[i], separator)).size();
    return count;
  });
}

bool is_unit(const std::string& field) {
  constexpr std::array units{"",  "s",  "ms", "rad", "deg",   "degrees", "°",
                             "m", "cm", "mm", "px",  "rad/s", "deg/s",   "m/s"};
  return std::ranges::count(units,
                            boost::trim_copy_if(lower_case(field), boost::is_any_of("()[] "))) > 0;
}

void take_headings(std::vector<std::vector<std::string>> headings, NumberTable& table) {
  if (!headings.empty() && headings.back().size() == table.columns() &&
      std::ranges::all_of(headings.back(), is_unit)) {
    for (std::size_t i = 0; i < table.columns(); ++i)
      table.units[i] =
          boost::trim_copy_if(lower_case(headings.back()[i]), boost::is_any_of("()[] "));
    headings.pop_back();
  }
  if (headings.empty()) return;
  if (headings.back().size() != table.columns()) {
    table.unmatched_names = headings.back().size();
    return;
  }
  for (const std::string& heading : headings.back()) {
    const std::vector<std::string> parts = split(heading, "()[]");
    if (parts.size() > 1) table.units[table.names.size()] = lower_case(parts[1]);
    table.names.push_back(parts[0]);
  }
}

}  // namespace

NumberTable parse_table(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError("it is not plain text. Save it as CSV, in UTF-8.");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string> lines;
  boost::split(lines, boost::replace_all_copy(std::string(text), "\r\n", "\n"),
               boost::is_any_of("\r\n"));
  const char separator = separator_of(lines);
  NumberTable table;
  std::vector<std::vector<std::string>> headings;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::vector<std::string> fields = fields_of(lines[i], separator);
    if (fields.empty()) continue;
    std::vector<double> row = numbers_in(fields);
    if (row.size() > most_table_columns)
      throw InputError("line {} has more than {} columns. Keep one time to a row.", i + 1,
                       most_table_columns);
    if (!row.empty()) {
      table.units.resize(std::max(table.columns(), row.size()));
      table.rows.push_back(std::move(row));
    } else if (table.rows.empty()) {
      headings.push_back(
          fields_of(boost::trim_left_copy_if(lines[i], boost::is_any_of("#% ")), separator));
    } else if (table.first_skipped_line == 0 && !lines[i].starts_with('#')) {
      table.first_skipped_line = i + 1;
    }
  }
  if (table.rows.empty())
    throw InputError(
        "it has no rows of numbers. Part them with commas, tabs, semicolons or spaces, and remove "
        "any column of text.");
  for (std::vector<double>& row : table.rows) row.resize(table.columns(), std::nan(""));
  take_headings(std::move(headings), table);
  return table;
}

NumberTable load_table(const std::filesystem::path& path) {
  const std::string text = read_file(path, most_table_bytes + 1);
  NumberTable table;
  blaming(path.string(), [&] {
    if (text.size() > most_table_bytes)
      throw InputError("it is over {} MB. Keep only the part that you need.",
                       most_table_bytes >> 20);
    table = parse_table(text);
  });
  return table;
}

bool is_table_name(const std::filesystem::path& path) {
  constexpr std::array extensions{".csv", ".tsv", ".txt", ".dat"};
  return std::ranges::count(extensions, extension_of(path)) > 0;
}

}  // namespace swingmap
