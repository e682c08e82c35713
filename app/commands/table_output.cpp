#include "app/commands/table_output.hpp"

#include "core/base/error.hpp"

namespace swingmap::commands {

TableOutput::TableOutput(const Request& request) : console_(request.console) {
  if (request.output == "-") return;
  if (!request.wants(".csv")) {
    throw InputError("can't write a table as {}. End the name with .csv, or give - to print it.",
                     in_quotes(request.output));
  }
  file_.emplace(request.output);
}

void TableOutput::write(std::string_view text) {
  stop_if_asked();
  if (file_) return file_->write(text);
  console_.print(text);
}

void TableOutput::commit() {
  if (file_) return file_->commit();
  console_.flush();
}

}  // namespace swingmap::commands
