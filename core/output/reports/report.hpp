#pragma once

#include <functional>

#include "core/output/draw/plot.hpp"

namespace swingmap {

/// What an instrument has found, for the command line and the window alike.
struct Report {
  using Write = std::function<void(std::string_view)>;

  std::vector<Plot> plots;
  std::vector<std::string> findings;  ///< Whole sentences.
  std::vector<std::string> warnings;
  std::function<void(const Write&)> write_table;  ///< As CSV, a piece at a time.

  static Report of_table(std::string csv) {
    Report report;
    report.set_table(std::move(csv));
    return report;
  }

  void set_table(std::string csv) {
    write_table = [text = std::move(csv)](const Write& write) { write(text); };
  }
};

}  // namespace swingmap
