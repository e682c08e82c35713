#include "app/commands/command.hpp"

#include "app/commands/table_output.hpp"
#include "core/output/export/sheets.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap::commands {

// The output is opened before the work, so that a wrong name or size is refused at once.
void Command::run(const Request& request) const {
  if (measure == nullptr) return action(request);
  Scene scene = request.scene();
  const bool is_figure = request.wants_figure() && writes(".png");
  const Size pixels = has_option("pixels") ? request.figure_size()
                                           : (is_figure ? request.drawing_size(scene) : Size());
  std::optional<OutputFile> file;
  std::optional<TableOutput> table;
  if (is_figure || (request.wants(".toml") && writes(".toml"))) {
    file.emplace(request.output);
  } else if (request.wants(".csv") || request.output == "-" || !writes(".png")) {
    table.emplace(request);
  } else {
    throw InputError(
        "can't write this as {}. End the name with {}.csv, .png, .svg or .pdf, or give - to print "
        "a table.",
        in_quotes(request.output), writes(".toml") ? ".toml, " : "");
  }

  const Report report = measure(request, scene);
  if (table) {
    report.write_table([&](std::string_view text) { table->write(text); });
    table->commit();
  } else if (is_figure) {
    write_sheet(std::move(*file), request.output, scene, report.plots, pixels, to_toml(scene));
  } else {
    file->write(to_toml(scene));
    file->commit();
  }
  for (const std::string& finding : report.findings) {
    if (!request.quiet) request.tell(finding);
  }
  for (const std::string& warning : report.warnings) request.warn(warning);
}

}  // namespace swingmap::commands
