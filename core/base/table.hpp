#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/heading.hpp"

namespace swingmap {

inline constexpr std::size_t most_table_lines = 4'000'000;

/// A table of numbers as a spreadsheet or a laboratory's program saves it.
struct NumberTable {
  std::string name;                       ///< Of its file.
  std::vector<Heading> headings;          ///< One for each column, and often empty.
  std::size_t unmatched_names = 0;        ///< In a last heading line that does not fit the columns.
  std::vector<std::vector<double>> rows;  ///< Of one length, with NaN in the gaps.
  std::size_t first_skipped_line = 0;     ///< Of text among the rows, counting from 1; or 0.

  [[nodiscard]] std::size_t columns() const { return headings.size(); }
  [[nodiscard]] bool is_blank(std::size_t column) const;
};

/// Fields may be parted by tabs, semicolons, commas or spaces; number_in_field() reads each. Lines
/// above the numbers are titles. A number is in its heading's unit, and a clock's times become
/// seconds from the first. Throws InputError or Cancelled.
NumberTable parse_table(std::string_view text);
NumberTable load_table(const std::filesystem::path& path);
/// It may also be that of a spreadsheet, which load_table() says how to save.
bool is_table_name(const std::filesystem::path& path);

}  // namespace swingmap
