#include "app/session/snapshots.hpp"

#include <fmt/chrono.h>

#include "core/base/files.hpp"
#include "core/output/export/export_comparison.hpp"
#include "core/output/export/export_map.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/formats/npy.hpp"
#include "core/output/formats/png.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap {
namespace fs = std::filesystem;

std::string scene_text(const LiveMap& map) {
  const bool magnifies = map.navigator.is_locked() && !map.has_history() && !map.scene().volume;
  return to_toml(Plan(map.timed(magnifies ? map.navigator.visible_cells() : map.plan().scene)));
}

fs::path Snapshots::folder() const {
  std::error_code gone;
  return fs::absolute(fs::path(".") / preferences_.snapshot_folder, gone).lexically_normal();
}

fs::path Snapshots::stamped_path(std::string_view suffix) const {
  const std::time_t now = std::time(nullptr);
  return folder() / fmt::format("swingmap-{:%Y%m%d-%H%M%S}{}", *std::localtime(&now), suffix);
}

void Snapshots::note_saved(const fs::path& path) {
  last_saved_ = path;
  notices_.say("Saved " + path.string());
}

void write_scene_beside(const fs::path& array, const Plan& plan) {
  write_file(unused_path(array.string() + ".toml"), to_toml(plan));
}

Scene at_step(Scene scene, const Number& dt) {
  if (Plan(scene).dt != dt) scene.dt = dt;
  return scene;
}

Scene picture_scene(const LiveMap& map, glm::ivec2 pixels) {
  const Navigator& navigator = map.navigator;
  const double scale = pixels.x > 0 ? pixels.x / navigator.area().x : 1;
  const bool miniatures = map.shows_miniatures();
  const double side = miniatures || map.has_history()
                          ? std::clamp(std::round(navigator.shown_cell_size() * scale), 1.0, 512.0)
                          : 1;
  glm::ivec2 size(glm::max(glm::round(navigator.area() * scale), 1.0));
  if (pixels.y > 0) size.y = pixels.y;
  Scene scene = map.plan().scene;
  if (scene.volume || scene.model->layout == Layout::chain) {
    scene.size = {size.x, size.y};
  } else if (map.has_history()) {
    scene.supersample = 1;
  } else {
    scene = miniatures ? navigator.visible_cells() : navigator.framed({size.x, size.y});
  }
  scene = map.timed(scene);
  scene.cell_size = scene.model->layout == Layout::chain ? 1 : static_cast<int>(side);
  return scene;
}

void Snapshots::save(std::string_view suffix, Writer write) {
  lane_.submit([this, wanted = stamped_path(suffix), writer = std::move(write)](
                   EnginePool& engines, const Progress& progress) {
    const fs::path path = unused_path(wanted);
    writer(path, engines, progress);
    return [this, path] { note_saved(path); };
  });
}

void Snapshots::save_image(std::string_view suffix, std::function<Image()> make,
                           std::string scene) {
  save(suffix, [image = std::move(make), text = std::move(scene)](
                   const fs::path& path, EnginePool& /*engines*/, const Progress& /*progress*/) {
    write_png(OutputFile(path), image(), text);
  });
}

void Snapshots::save_bytes(std::string_view suffix, std::function<std::string()> make) {
  save(suffix,
       [bytes = std::move(make)](const fs::path& path, EnginePool& /*engines*/,
                                 const Progress& /*progress*/) { write_file(path, bytes()); });
}

void Snapshots::save_map(const LiveMap& map) {
  if (map.is_touched()) {
    // It can't be computed again, so the picture is of the cells as they stand.
    const std::shared_ptr<const Sight>& sight = map.sight();
    if (!sight || !sight->wish.has_history || sight->field.size != map.plan().size() ||
        sight->field.channels != map.plan().channels())
      return;
    Scene now = picture_scene(map);
    const std::string text = to_toml(now);
    now.time = Number(sight->wish.time);
    return save_image(
        ".png", [sight, now] { return image_of(now, sight->field); }, text);
  }
  save(".png", [scene = picture_scene(map), dt = map.plan().dt](
                   const fs::path& path, EnginePool& engines, const Progress& progress) {
    export_map(Plan(at_step(scene, dt)), engines, path, progress);
  });
}

void Snapshots::save_window(const LiveMap& map, Image window) {
  save_image(
      "-window.png", [image = std::move(window)] { return image; }, scene_text(map));
}

void Snapshots::save_scene(const LiveMap& map) {
  save_bytes(".toml", [text = scene_text(map)] { return text; });
}

void Snapshots::save_comparison(const LiveMap& map, const PinBoard& pins, bool as_picture) {
  // The studies are captured to keep the swings' pointers good.
  const std::vector<Swing> swings = pins.swings(map.scene());
  if (!as_picture)
    return save_bytes("-comparison.csv",
                      [swings, studies = pins.studies()] { return comparison_csv(swings); });
  save_image(
      "-comparison.png",
      [swings, studies = pins.studies(), unit = map.scene().angle_unit] {
        return comparison_picture(swings, unit);
      },
      scene_text(map));
}

void Snapshots::update(const LiveMap& map) {
  lane_.deliver();
  if (numbers_wanted_ && map.scene().volume) {
    // The window's own cells hold the exponent too, which is no map's layout.
    numbers_wanted_ = false;
    return save(".npy", [plan = Plan(map.timed(map.scene()))](
                            const fs::path& path, EnginePool& engines, const Progress& progress) {
      export_map(plan, engines, path, progress);
      write_scene_beside(path, plan);
    });
  }
  const std::shared_ptr<const Sight> sight = map.sight();
  if (!numbers_wanted_ || !sight || !sight->is_complete() || sight->wish.plan.get() != &map.plan())
    return;
  if (!map.playback.is_playing() && !map.is_settled()) return;
  numbers_wanted_ = false;
  Scene scene = map.timed(sight->wish.plan->scene);
  if (!map.is_touched()) scene.time = Number(sight->wish.time);
  save(".npy",
       [sight, scene](const fs::path& path, EnginePool& /*engines*/, const Progress& /*progress*/) {
         OutputFile file(path);
         NpyWriter(file, sight->field.size, sight->field.channels).put({0, 0}, sight->field);
         write_scene_beside(path, Plan(scene));
         file.commit();
       });
}

void Snapshots::cancel() {
  numbers_wanted_ = false;
  lane_.cancel();
}

}  // namespace swingmap
