#include "core/session/snapshots.hpp"

#include <fmt/chrono.h>

#include "core/base/files.hpp"
#include "core/export/export_comparison.hpp"
#include "core/export/export_map.hpp"
#include "core/formats/npy.hpp"
#include "core/formats/png.hpp"
#include "core/formats/scene_file.hpp"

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

Scene Snapshots::picture_scene(const LiveMap& map) const {
  const Navigator& navigator = map.navigator;
  const double scale = picture_width > 0 ? picture_width / navigator.area().x : 1;
  const glm::dvec2 pixels = navigator.area() * scale;
  const bool miniatures = map.shows_miniatures();
  const double side = miniatures || map.has_history()
                          ? std::clamp(std::round(navigator.shown_cell_size() * scale), 1.0, 512.0)
                          : 1;
  const glm::ivec2 size(glm::max(glm::round(pixels), 1.0));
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
  const fs::path wanted = folder() / fmt::format("swingmap-{:%Y%m%d-%H%M%S}{}",
                                                 fmt::localtime(std::time(nullptr)), suffix);
  lane_.submit(
      [this, wanted, writer = std::move(write)](EnginePool& engines, const Progress& progress) {
        const fs::path path = unused_path(wanted);
        writer(path, engines, progress);
        return [this, path] {
          last_saved_ = path;
          notices_.say("Saved " + path.string());
        };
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
    return save_bytes(".png", [sight, scene = picture_scene(map)] {
      Scene now = scene;
      now.time = Number(sight->wish.time);
      return encode_png(picture_of(now, sight->field), to_toml(scene));
    });
  }
  save(".png", [scene = picture_scene(map), dt = map.plan().dt](
                   const fs::path& path, EnginePool& engines, const Progress& progress) mutable {
    if (Plan(scene).dt != dt) scene.dt = dt;
    export_map(Plan(scene), engines, path, progress);
  });
}

void Snapshots::save_window(const LiveMap& map, Image window) {
  save_bytes("-window.png", [image = std::move(window), text = scene_text(map)] {
    return encode_png(image, text);
  });
}

void Snapshots::save_scene(const LiveMap& map) {
  save_bytes(".toml", [text = scene_text(map)] { return text; });
}

void Snapshots::save_comparison(const LiveMap& map, const PinBoard& pins, bool as_picture) {
  // The studies are captured to keep the swings' pointers good.
  save_bytes(as_picture ? "-comparison.png" : "-comparison.csv",
             [as_picture, swings = pins.swings(map.scene()), studies = pins.studies(),
              unit = map.scene().angle_unit, text = scene_text(map)] {
               return as_picture ? encode_png(comparison_picture(swings, unit), text)
                                 : comparison_csv(swings);
             });
}

void Snapshots::update(const LiveMap& map) {
  lane_.deliver();
  if (numbers_wanted_ && map.scene().volume) {
    // The window's own cells hold the exponent too, which is no map's layout.
    numbers_wanted_ = false;
    return save(".npy", [plan = Plan(map.timed(map.scene()))](
                            const fs::path& path, EnginePool& engines, const Progress& progress) {
      export_map(plan, engines, path, progress);
      write_file(unused_path(path.string() + ".toml"), to_toml(plan));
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
         NpyWriter(file, sight->field.size, sight->field.channels).write_rows(0, sight->field);
         write_file(unused_path(path.string() + ".toml"), to_toml(Plan(scene)));
         file.commit();
       });
}

void Snapshots::cancel() {
  numbers_wanted_ = false;
  lane_.cancel();
}

}  // namespace swingmap
