#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "core/base/error.hpp"
#include "core/deep/detail.hpp"
#include "core/export/sheets.hpp"
#include "core/formats/png.hpp"
#include "core/formats/scene_file.hpp"

namespace swingmap::cli {

Scene Request::scene() const {
  Scene result = scene_file.empty() ? Scene() : load_scene(scene_file);
  apply_given(result, settings, variables);
  validate(result);
  if (!until_detail) return result;
  if (names("time")) throw InputError("--until-detail sets the time too. Keep it or --time.");
  const Detail detail =
      find_detail(Plan(result), ProgressBar("Looking for detail", quiet).progress());
  if (!detail.appears()) throw Failure("{}", detail.why_none);
  result.time = detail.time;
  result.end_time.reset();
  if (!names("range") && detail.range()) result.range = detail.range();
  return result;
}

double positive_option(std::string_view option, const std::string& text, double most) {
  double value = 0;
  blaming(option, [&] {
    value = Number::parse(text).value();
    if (value <= 0 || value > most)
      throw InputError("give a number above 0 and at most {:g}.", most);
  });
  return value;
}

void write_plot(const Request& request, const Scene& scene, const Plot& plot) {
  write_file(request.output,
             encode_png(plot_sheet(scene, {&plot, 1}, request.plot_size(scene)), to_toml(scene)));
}

bool Request::wants(std::string_view extension) const {
  return lower_case(std::filesystem::path(output).extension().string()) == extension;
}

long Request::sample_count(long most) const {
  long count = 0;
  blaming("--samples", [&] { count = parse_whole(samples.value_or("500"), 2, most); });
  return count;
}

bool Request::names(std::string_view setting) const {
  return std::any_of(settings.begin(), settings.end(),
                     [&](const Given& given) { return given.name == setting; });
}

}  // namespace swingmap::cli
