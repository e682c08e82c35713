#include "core/base/table.hpp"

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <cmath>
#include <set>
#include <span>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/progress.hpp"
#include "core/base/table_field.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_table_bytes = 64 << 20;
constexpr std::size_t most_table_columns = 256;
constexpr std::size_t longest_table_line = 1 << 16;

using Fields = std::vector<std::string>;

std::vector<std::string_view> lines_of_table(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = lines.emplace_back(text.substr(0, text.find_first_of("\r\n")));
    if (lines.size() > most_table_lines)
      throw InputError("it has over {} lines. Keep only the part that you need.", most_table_lines);
    if (line.size() > longest_table_line)
      throw InputError("line {} is over {} bytes long. Keep one time or start to a row.",
                       lines.size(), longest_table_line);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }
  return lines;
}

Fields fields_of(std::string_view line, char separator) {
  stop_if_asked();
  Fields fields;
  for (const std::string& field :
       boost::tokenizer<boost::escaped_list_separator<char>, std::string_view::const_iterator>(
           line, boost::escaped_list_separator<char>("", std::string(1, separator), "\""))) {
    // A unit in brackets belongs to the name before it.
    if (separator == ' ' && !fields.empty() && field.find_first_of("([") == 0 &&
        fields.back().find_first_of("([") != 0) {
      fields.back() += field;
    } else if (separator != ' ' || !field.empty()) {
      fields.push_back(trimmed(field));
    }
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

/// What a sample of the lines shows, if they are cut at one separator.
class Dialect {
 public:
  Dialect(std::span<const std::string_view> lines, char its_separator) : separator(its_separator) {
    for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / 500) {
      if (!lines[i].starts_with('#')) add(fields_of(lines[i], separator));
    }
  }

  /// More numbers are better, and then less text.
  [[nodiscard]] std::pair<long, long> merit() const { return {all_.numbers, -all_.texts}; }
  [[nodiscard]] bool holds_numbers(std::size_t column) const {
    return column >= columns_.size() || columns_[column].numbers >= columns_[column].texts;
  }
  [[nodiscard]] std::size_t width() const {
    return std::ranges::count_if(columns_,
                                 [](const Tally& one) { return one.numbers > one.texts; });
  }
  [[nodiscard]] char decimal_mark(std::size_t column) const {
    const bool is_shown = column < columns_.size() && !columns_[column].marks.empty();
    const std::set<char>& marks = (is_shown ? columns_[column] : all_).marks;
    if (marks.empty() && separator == ',') return '.';
    return marks.size() == 1 ? *marks.begin() : '\0';
  }

  char separator;

 private:
  struct Tally {
    long numbers = 0;
    long texts = 0;
    std::set<char> marks;
  };

  void add(Fields fields) {
    fields.resize(std::min(fields.size(), most_table_columns));
    std::vector<std::optional<FieldNumber>> numbers;
    for (const std::string& field : fields) {
      // Otherwise 0,120 488,316 would pass for three numbers.
      const bool is_cut_wrongly = separator == ',' && field.size() > 4 && field[3] == ' ';
      numbers.push_back(is_cut_wrongly ? std::nullopt : number_in_field(field));
    }
    const auto is_number = [](const auto& number) { return number && !std::isnan(number->value); };
    if (std::ranges::none_of(numbers, is_number)) return;
    columns_.resize(std::max(columns_.size(), numbers.size()));
    for (std::size_t i = 0; const std::optional<FieldNumber>& number : numbers) {
      for (Tally* const tally : {&all_, &columns_[i++]}) {
        tally->numbers += is_number(number) ? 1 : 0;
        tally->texts += number ? 0 : 1;
        if (number && number->decimal_mark != 0) tally->marks.insert(number->decimal_mark);
      }
    }
  }

  Tally all_;
  std::vector<Tally> columns_;
};

class TableReader {
 public:
  explicit TableReader(std::string_view text)
      : lines_(lines_of_table(text)), dialect_(lines_, '\t') {
    for (const char separator : {';', ',', ' '}) {
      if (Dialect other(lines_, separator); other.merit() > dialect_.merit())
        dialect_ = std::move(other);
    }
  }

  NumberTable read() && {
    const std::size_t first = first_row();
    take_headings(first);
    for (std::size_t i = first; i < lines_.size(); ++i) {
      const Fields fields = fields_of(lines_[i], dialect_.separator);
      const Numbers numbers = numbers_in(fields);
      if (count_of(numbers) > 0) {
        take_row(i + 1, fields, numbers);
      } else if (!fields.empty() && table_.first_skipped_line == 0 && !lines_[i].starts_with('#')) {
        table_.first_skipped_line = i + 1;
      }
    }
    for (std::vector<double>& row : table_.rows) row.resize(table_.columns(), std::nan(""));
    for (const std::size_t column : clocks_) start_clock(column);
    if (names_ != table_.columns()) {
      table_.unmatched_names = names_;
      for (Heading& heading : std::span(table_.headings).first(std::min(names_, table_.columns())))
        heading = {};
    }
    return std::move(table_);
  }

 private:
  using Numbers = std::vector<FieldNumber>;

  static std::size_t count_of(const Numbers& numbers) {
    return std::ranges::count_if(numbers, [](const auto& one) { return !std::isnan(one.value); });
  }

  /// Empty unless it is a row of numbers. A label, or a remark among many numbers, is a gap.
  [[nodiscard]] Numbers numbers_in(const Fields& fields) const {
    Numbers numbers;
    std::size_t texts = 0;
    for (const std::string& field : fields) {
      const auto number = number_in_field(field, dialect_.decimal_mark(numbers.size()));
      texts += !number && dialect_.holds_numbers(numbers.size()) ? 1 : 0;
      numbers.push_back(number.value_or(FieldNumber{std::nan("")}));
    }
    if (3 * texts > count_of(numbers)) numbers.clear();
    return numbers;
  }

  /// pandas numbers the columns that have no names: 0,1,2, or with its index ,0,1,2.
  [[nodiscard]] bool is_numbering(const Fields& fields, std::size_t line) const {
    const std::size_t first = fields[0].empty() ? 1 : 0;
    for (std::size_t i = first; i < fields.size(); ++i) {
      if (fields[i] != std::to_string(i - first)) return false;
    }
    const Numbers next =
        line + 1 < lines_.size() ? numbers_in(fields_of(lines_[line + 1], ',')) : Numbers();
    return fields.size() > 1 && !next.empty() && (first == 1 || next[0].value == 0);
  }

  /// A line with few numbers, such as a date, is a title if a heading follows it.
  [[nodiscard]] std::size_t first_row() const {
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Fields fields = fields_of(lines_[i], dialect_.separator);
      if (fields.empty() || (!first && is_numbering(fields, i))) continue;
      const std::size_t count = count_of(numbers_in(fields));
      first = count > 0 ? std::optional(first.value_or(i)) : std::nullopt;
      if (first && (2 * count > dialect_.width() || i > *first + 10)) break;
    }
    if (first) return *first;
    throw InputError(
        "it has no rows of numbers. Part them with commas, tabs, semicolons or spaces.");
  }

  /// The last two lines of words above the first row, the nearer first.
  std::vector<Fields> lines_above(std::size_t first) {
    std::vector<Fields> above;
    std::size_t spoilt = 0;
    for (std::size_t i = first; i-- > 0 && above.size() < 2;) {
      const std::size_t start = std::min(lines_[i].find_first_not_of("#% "), lines_[i].size());
      const Fields fields = fields_of(lines_[i].substr(start), dialect_.separator);
      const auto numbers = std::ranges::count_if(fields, [](const std::string& field) {
        return !std::isnan(number_in_field(field).value_or(FieldNumber{std::nan("")}).value);
      });
      if (fields.empty() || is_numbering(fields, i)) continue;
      // A row with an error in it, such as #DIV/0!, is no heading.
      if (2 * numbers < std::ssize(fields)) above.push_back(fields);
      if (above.empty()) spoilt = i + 1;
    }
    table_.first_skipped_line = above.empty() ? 0 : spoilt;
    return above;
  }

  void take_headings(std::size_t first) {
    const std::vector<Fields> above = lines_above(first);
    if (above.empty()) return;
    const auto known = std::ranges::count_if(
        above[0], [](const auto& field) { return unit_named(field).has_value(); });
    const bool has_units =
        above.size() == 2 && above[1].size() >= above[0].size() &&
        2 * (known + std::ranges::count(above[0], "") + std::ranges::count(above[0], "-")) >=
            std::ssize(above[0]);
    for (const std::string& field : above[has_units ? 1 : 0]) table_.headings.emplace_back(field);
    for (std::size_t i = 0; has_units && i < above[0].size(); ++i) {
      const std::optional<Unit> unit = unit_named(above[0][i]);
      table_.headings[i].has_unit_in_name &= !unit;
      if (unit) table_.headings[i].unit = unit;
    }
    const Fields row = fields_of(lines_[first], dialect_.separator);
    // R gives the names of its rows no heading.
    const bool has_row_names =
        lines_[first].starts_with('"') || !dialect_.holds_numbers(0) ||
        (row[0] == "1" && first + 1 < lines_.size() &&
         lines_[first + 1].starts_with(std::string{'2', dialect_.separator}));
    if (has_row_names && row.size() == table_.columns() + 1)
      table_.headings.emplace(table_.headings.begin());
    names_ = table_.columns();
    is_width_known_ = row.size() == names_;
    // A title has many words, whereas a column with no numbers may well have a name.
    if (dialect_.separator == ' ' && !is_width_known_) table_.headings.clear();
  }

  void take_row(std::size_t line, const Fields& fields, const Numbers& numbers) {
    const auto could_be_thousands = [](const std::string& field) {
      return std::min(field.find('.'), field.size()) == 3;
    };
    if (is_width_known_ && fields.size() > names_ && count_of(numbers) == fields.size() &&
        std::ranges::any_of(std::span(fields).subspan(1), could_be_thousands))
      throw InputError(
          "line {} has {} numbers for {} headings. Save it with no thousands separators.", line,
          fields.size(), names_);
    // Whatever else stands beyond the headings is a remark.
    const std::size_t width = is_width_known_ ? std::min(names_, numbers.size()) : numbers.size();
    table_.headings.resize(std::max(table_.columns(), width));
    if (table_.columns() > most_table_columns)
      throw InputError("there are more than {} columns. Keep one time or start to a row.",
                       most_table_columns);
    std::vector<double>& row = table_.rows.emplace_back(width);
    for (std::size_t i = 0; i < width; ++i) row[i] = in_unit_of_column(numbers[i], i);
  }

  double in_unit_of_column(const FieldNumber& number, std::size_t column) {
    if (!number.unit) return number.value;
    Heading& heading = table_.headings[column];
    if (number.is_clock) clocks_.insert(column);
    if (!heading.unit || number.is_clock)
      heading.unit = Unit{number.unit->of, 1, number.unit->per_time};
    return number.value * (number.unit->size / heading.scale());
  }

  /// A clock goes round at midnight, and one with no hours, or no am and pm, does so sooner.
  void start_clock(std::size_t column) {
    double zero = std::nan("");
    double last = zero;
    for (std::vector<double>& row : table_.rows) {
      const double time = row[column];
      if (std::isnan(time)) continue;
      if (std::isnan(zero)) zero = time;
      for (const double round : {3600, 12 * 3600, 24 * 3600})
        zero -= std::abs(last - time - round) < 60 ? round : 0;
      last = time;
      row[column] = time - zero;
    }
  }

  std::vector<std::string_view> lines_;
  Dialect dialect_;
  NumberTable table_;
  std::size_t names_ = 0;
  bool is_width_known_ = false;  ///< The first row has a field for each name.
  std::set<std::size_t> clocks_;
};

}  // namespace

bool NumberTable::is_blank(std::size_t column) const {
  return std::ranges::all_of(rows, [&](const auto& row) { return std::isnan(row[column]); });
}

NumberTable parse_table(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError("it is not plain text. Save it as CSV, in UTF-8.");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return TableReader(text).read();
}

NumberTable load_table(const std::filesystem::path& path) {
  const std::string text = read_input(path, most_table_bytes + 1);
  NumberTable table = blaming(path.string(), [&] {
    if (text.size() > most_table_bytes)
      throw InputError("it is over {} MB. Keep only the part that you need.",
                       most_table_bytes >> 20);
    return parse_table(text);
  });
  table.name = path.filename().string();
  return table;
}

bool is_table_name(const std::filesystem::path& path) {
  constexpr std::array extensions{".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods"};
  return std::ranges::count(extensions, extension_of(path)) > 0;
}

}  // namespace swingmap
