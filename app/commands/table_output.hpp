#pragma once

#include "app/commands/request.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"

namespace swingmap::commands {

/// A request's .csv file, or its console for "-".
class TableOutput {
 public:
  explicit TableOutput(const Request& request) : console_(request.console) {
    if (request.output == "-") return;
    if (!request.wants(".csv")) {
      throw InputError("can't write a table as {}. End the name with .csv, or give - to print it.",
                       in_quotes(request.output));
    }
    file_.emplace(request.output);
  }

  void write(std::string_view text) {
    stop_if_asked();
    if (file_) return file_->write(text);
    console_.print(text);
  }

  void commit() {
    if (file_) return file_->commit();
    console_.flush();
  }

 private:
  Console& console_;
  std::optional<OutputFile> file_;
};

}  // namespace swingmap::commands
