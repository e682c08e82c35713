#pragma once

#include "app/commands/request.hpp"
#include "core/base/files.hpp"

namespace swingmap::commands {

/// A request's .csv file, or its console for "-".
class TableOutput {
 public:
  explicit TableOutput(const Request& request);
  void write(std::string_view text);
  void commit();

 private:
  Console& console_;
  std::optional<OutputFile> file_;
};

}  // namespace swingmap::commands
