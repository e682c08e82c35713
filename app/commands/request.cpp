#include "app/commands/request.hpp"
#include "app/gl/gl_engine.hpp"
#include "core/base/error.hpp"
#include "core/compute/instruments/typical_start.hpp"
#include "core/compute/studies/detail.hpp"
#include "core/output/export/lettering.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/formats/movie.hpp"
#include "core/output/formats/palette_file.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/movie/storyboard.hpp"
#include "core/output/work/keeping.hpp"
#include "core/physics/systems/typed_model.hpp"

namespace swingmap::commands {
namespace {

constexpr double smooth_gif_fps = 50;
constexpr long most_devices = 1024;

bool is_time_sweep(const std::string& sweep) {
  return lower_case(split(sweep, "=").front()) == "time";
}

void apply_options(Scene& scene, const Request& request) {
  apply_given(scene, request.settings, request.variables);
  blaming("--palette", [&] { take_palette_file(scene); });
}

Scene first_scene(const Request& request) {
  Scene scene = request.scene_file.empty() ? Scene() : load_scene(request.scene_file);
  if (request.system) set_model(scene, *typed_model(*request.system));
  apply_options(scene, request);
  scene.exact = request.has("exact");
  go_on_as_begun(scene, request.text("work"));
  validate(scene);
  const bool sweeps_time = std::ranges::any_of(request.all("sweep"), is_time_sweep);
  if (request.until_detail && (request.names("time") || sweeps_time))
    throw InputError("--until-detail sets the time too. Keep it or --time.");
  return scene;
}

/// Options for the view, size and time are the first keyframe's alone.
Scene later_scene(Request request, const std::string& file) {
  Scene scene = load_scene(file);
  std::erase_if(request.settings, [](const Given& given) {
    return given.name == "center" || given.name == "width" || given.name == "height" ||
           given.name == "time" || given.name == "size";
  });
  std::erase_if(request.variables, [&](const Given& given) {
    return std::ranges::count(scene.axes, scene.model->name_for(given.name)) > 0;
  });
  blaming(file, [&] { apply_options(scene, request); });
  return scene;
}

}  // namespace

void Request::give(const std::string& name, const std::string& given) {
  if (std::ranges::count(all_settings(), name, &Setting::name) == 0)
    return options[name].push_back(given);
  settings.push_back({name, given, "--" + name});
}

bool Request::leaves_depth(const Scene& chosen) const {
  const bool sweeps_time = std::ranges::any_of(all("sweep"), is_time_sweep);
  return chosen.map->deepens && !names("time") && !sweeps_time &&
         (scene_file.empty() || names("map"));
}

Scene Request::scene() const {
  Scene result = first_scene(*this);
  if (!until_detail && !leaves_depth(result)) return result;
  const Detail detail = find_detail(Plan(result), progress("Looking for detail"));
  if (!detail.appears()) throw Failure("{}", detail.why_none);
  detail.apply_to(result, until_detail && !names("range"));
  return result;
}

std::vector<Scene> Request::keyframes() const {
  const Scene first = first_scene(*this);
  std::vector<Scene> scenes;
  blaming("--sweep", [&] { scenes = swept(first, all("sweep")); });
  for (const std::string& file : all("to")) scenes.push_back(later_scene(*this, file));
  return scenes;
}

Scene Request::one_start(Scene chosen) const {
  const Model& model = *chosen.model;
  const auto is_start = [&](const Given& given) {
    return std::ranges::count(model.variables.first(model.shown_size), model.name_for(given.name),
                              &Variable::name) > 0;
  };
  if (!names("center") && std::ranges::none_of(variables, is_start) && has_default_start(chosen))
    return at_typical_start(chosen);
  note_centred_axes(*this, chosen);
  chosen.size = {1, 1};
  return chosen;
}

double positive_option(std::string_view option, const std::string& text, double most) {
  double value = 0;
  blaming(option, [&] { value = positive_number(text, most).value(); });
  return value;
}

GlOpener Request::gl_opener() const {
  if (!has("device")) return gl::offer_headless_engines;
  constexpr const char* remedy = "Choose one that swingmap info lists, or leave out --device.";
  try {
    return [context = gl::open_headless_context(parse_whole(text("device"), 1, most_devices))] {
      return gl::offer_engines(context);
    };
  } catch (const InputError& error) {
    throw InputError("--device: {} {}", error.what(), remedy);
  } catch (const Failure& error) {
    throw Failure("--device: {} {}", error.what(), remedy);
  }
}

double Request::frames_a_second() const {
  const double rate = has("fps") ? positive_option("--fps", text("fps"), most_fps) : default_fps;
  if (rate > smooth_gif_fps && rate <= most_gif_fps && wants(".gif"))
    warn("players slow down a GIF of over 50 frames a second. Lower --fps.");
  return rate;
}

double Request::movie_seconds(double usual) const {
  return has("duration") ? positive_option("--duration", text("duration"), 1e9) : usual;
}

Size Request::drawing_size(const Scene& chosen, Size usual) const {
  if (!names("size")) return usual;
  check_pixels({chosen.size.columns, chosen.size.rows}, most_pixels_across, "Lower --size");
  return chosen.size;
}

Size Request::figure_size() const {
  Scene sized;
  blaming("--pixels",
          [&] { find_setting("size").read(sized, option("pixels").value_or("1280x800")); });
  check_pixels({sized.size.columns, sized.size.rows}, most_pixels_across, "Lower --pixels");
  return sized.size;
}

bool Request::wants_figure() const { return is_figure_name(output); }

bool Request::wants(std::string_view extension) const { return extension_of(output) == extension; }

long Request::sample_count(long most) const {
  long count = 0;
  blaming("--samples", [&] { count = parse_whole(option("samples").value_or("500"), 2, most); });
  return count;
}

}  // namespace swingmap::commands
