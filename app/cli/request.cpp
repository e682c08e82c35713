#include "app/cli/commands.hpp"
#include "core/formats/scene_file.hpp"

namespace swingmap::cli {

Scene Request::scene() const {
  Scene result = scene_file.empty() ? Scene() : load_scene(scene_file);
  apply_given(result, settings, variables);
  validate(result);
  return result;
}

bool Request::names(std::string_view setting) const {
  return std::any_of(settings.begin(), settings.end(),
                     [&](const Given& given) { return given.name == setting; });
}

}  // namespace swingmap::cli
