#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace swingmap {

/// A table of numbers as a spreadsheet or a laboratory's program saves it.
struct NumberTable {
  /// With any unit in brackets taken off. There are none unless there is one for each column.
  std::vector<std::string> names;
  std::vector<std::string> units;         ///< In lower case; one for each column, and often empty.
  std::size_t unmatched_names = 0;        ///< In a last heading line that does not fit the columns.
  std::vector<std::vector<double>> rows;  ///< Of one length, with NaN in the gaps.
  std::size_t first_skipped_line = 0;     ///< Of text among the rows, counting from 1; or 0.

  [[nodiscard]] std::size_t columns() const { return units.size(); }
  [[nodiscard]] bool is_in_degrees(std::size_t column) const {
    return units[column].starts_with("deg") || units[column].starts_with("°");
  }
};

/// Fields may be parted by tabs, semicolons, commas or spaces, and may have decimal commas. Lines
/// above the numbers are titles. Throws InputError.
NumberTable parse_table(std::string_view text);
NumberTable load_table(const std::filesystem::path& path);
bool is_table_name(const std::filesystem::path& path);

}  // namespace swingmap
