#include "app/session/snapshots.hpp"

#include <fmt/chrono.h>

#include <thread>

#include "app/page/page.hpp"
#include "core/base/files.hpp"
#include "core/output/export/export_comparison.hpp"
#include "core/output/export/export_map.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/export/sheets.hpp"
#include "core/output/formats/npy.hpp"
#include "core/output/formats/png.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/formats/stb_pictures.hpp"

namespace swingmap {
namespace fs = std::filesystem;
namespace {

// A locked grid's view may reach past its cells.

Field cropped(const Field& field, const Area& cells) {
  Field part(cells.size, field.channels);
  const Area known = cells.overlap({{}, field.size});
  for (std::size_t i = 0; i < known.count(); ++i)
    std::copy_n(field.at(known.cell(i)), field.channels, part.at(cells.local(known.cell(i))));
  return part;
}

Image cropped(const Image& image, const Area& cells) {
  Image part(cells.size.columns, cells.size.rows, pending_colour);
  const Area known = cells.overlap({{}, {image.width, image.height}});
  for (int row = known.corner.row; row < known.end().row; ++row) {
    std::copy_n(&image.at(known.corner.column, row), known.size.columns,
                &part.at(known.corner.column - cells.corner.column, row - cells.corner.row));
  }
  return part;
}

}  // namespace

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
  if (is_scene_name(path)) preferences_.note_file(path);
  notices_.say("Saved " + path.string());
}

void write_scene_beside(const fs::path& array, const Plan& plan) {
  write_file(unused_path(array.string() + ".toml"), to_toml(plan));
}

bool can_crop(const LiveMap& map) {
  return !map.scene().volume && !map.has_history() && !map.shows_miniatures();
}

Scene picture_scene(const LiveMap& map, glm::ivec2 pixels, Crop crop) {
  const Navigator& navigator = map.navigator;
  const double scale = pixels.x > 0 ? pixels.x / navigator.area().x : 1;
  const bool miniatures = map.shows_miniatures();
  const double side = miniatures || map.has_history()
                          ? std::clamp(std::round(navigator.shown_cell_size() * scale), 1.0, 512.0)
                          : 1;
  glm::ivec2 size(glm::max(glm::round(navigator.area() * scale), 1.0));
  if (pixels.y > 0) size.y = pixels.y;
  Scene scene = map.plan().scene;
  if (scene.volume || scene.model->is_drawn()) {
    scene.size = {size.x, size.y};
  } else if (map.has_history()) {
    scene.supersample = 1;
  } else {
    scene = miniatures ? navigator.visible_cells() : navigator.framed({size.x, size.y}, crop);
  }
  scene = map.timed(scene);
  scene.cell_size = scene.model->is_drawn() ? 1 : static_cast<int>(side);
  return scene;
}

void Snapshots::save(const Name& name, Writer write) {
  queue_.submit([this, given = name.path, wanted = stamped_path(name.suffix),
                 writer = std::move(write)](EnginePool& engines, const Progress& progress) {
    Saving saving{given.empty() ? unused_path(wanted) : given, engines, progress};
    writer(saving);
    return [this, path = saving.path, warnings = saving.warnings] {
      note_saved(path);
      for (const std::string& warning : warnings) notices_.error(warning);
    };
  });
}

void Snapshots::save_map(LiveMap& map, const fs::path& path) {
  map.request();
  WantedPicture wanted{map.wanted(), map.plan().scene, map.is_touched(), path};
  Scene& scene = wanted.scene;
  if (wanted.request.presentation.colouring) {
    // Cells are given whole pixels, so that `render` can make the same picture from its scene.
    if (map.navigator.is_locked() && !map.has_history()) scene = map.navigator.visible_cells();
    scene = map.timed(scene);
    const bool may_be_large = wanted.needs_values() || !scene.map->is_state();
    scene.cell_size = static_cast<int>(std::clamp(std::round(map.navigator.shown_cell_size()), 1.0,
                                                  may_be_large ? 512.0 : least_miniature - 1.0));
    scene.fade = map.plan().scene.fade;
  } else {
    scene = picture_scene(map);
  }
  scene.spread = map.spread();
  pictures_.push_back(std::move(wanted));
  update(map);
}

void Snapshots::take_picture(const WantedPicture& wanted, const MapFrame& frame) {
  const Plan& plan = frame.plan();
  Scene scene = wanted.scene;
  scene.supersample = frame.picture.samples;
  if (!wanted.is_touched && frame.request.presentation.speed > 0) scene.time = Number(frame.time());
  const std::string text =
      wanted.is_touched ? to_toml(scene) : to_toml(Plan(stepped_like(scene, plan.stepping())));
  if (wanted.is_touched) scene.time = Number(frame.time());

  if (!wanted.request.presentation.colouring) {
    return save({".png", wanted.path}, [scene, text, values = frame.values](Saving& saving) {
      write_png(OutputFile(saving.path), image_of(scene, *values), text);
    });
  }
  const glm::dvec2 first = plan.view.region.share_of(View(scene).region.at({0, 0}));
  const Area cells{{static_cast<int>(std::lround(first.x * plan.size().columns)),
                    static_cast<int>(std::lround(first.y * plan.size().rows))},
                   scene.size};
  save({".png", wanted.path},
       [scene, text, cells, colours = frame.colours,
        values = wanted.needs_values() ? frame.values : nullptr](Saving& saving) {
         const Image image = values ? image_of(scene, cropped(*values, cells))
                                    : image_of(scene, cropped(*colours, cells));
         write_png(OutputFile(saving.path), image, text);
       });
}

void Snapshots::save_window(const LiveMap& map, Image window) {
  save({"-window.png"}, [image = std::move(window), scene = scene_text(map)](Saving& saving) {
    write_file(saving.path, png_bytes(image, scene));
  });
}

void Snapshots::save_scene(const LiveMap& map, const fs::path& path) {
  save({".toml", path},
       [text = scene_text(map)](Saving& saving) { write_file(saving.path, text); });
}

void Snapshots::save_page(const LiveMap& map) {
  Scene scene = picture_scene(map);
  scene.end_time = map.scene().end_time;
  save({".html"}, [scene, stepping = map.plan().stepping()](Saving& saving) {
    const PagePlan page(stepped_like(scene, stepping));
    write_file(saving.path, web_page(page, saving.progress));
    saving.warnings = page.warnings;
  });
}

void Snapshots::save_report(const Scene& scene, std::shared_ptr<const Report> report,
                            std::string_view suffix) {
  save({suffix}, [scene, found = std::move(report)](Saving& saving) {
    OutputFile file(saving.path);
    if (extension_of(saving.path) != ".csv")
      return write_sheet(std::move(file), saving.path, scene, found->plots, {1280, 800},
                         to_toml(scene));
    found->write_table([&](std::string_view text) {
      stop_if_asked();
      file.write(text);
    });
    file.commit();
  });
}

void Snapshots::save_comparison(const LiveMap& map, const PinBoard& pins, bool as_picture,
                                std::vector<Scene> close_ups) {
  // The studies are captured to keep the swings' pointers good.
  const std::vector<Swing> swings = pins.swings(map.scene());
  if (!as_picture) {
    return save({"-comparison.csv"}, [swings, studies = pins.studies()](Saving& saving) {
      write_file(saving.path, comparison_csv(swings));
    });
  }
  save({"-comparison.png"},
       [swings, studies = pins.studies(), unit = map.scene().angle_unit, text = scene_text(map),
        shores = std::move(close_ups)](Saving& saving) {
         write_png(OutputFile(saving.path), comparison_picture(swings, unit, shores), text);
       });
}

void Snapshots::take_numbers(const LiveMap& map) {
  if (map.scene().volume) {
    // The window's own cells hold the exponent too, which is no map's layout.
    numbers_wanted_ = false;
    return save({".npy"}, [plan = Plan(map.timed(map.scene()))](Saving& saving) {
      export_map(plan, saving.engines, saving.path, saving.progress);
      write_scene_beside(saving.path, plan);
    });
  }
  const MapFrame& frame = *map.shown();
  if (!frame.values || !frame.is_complete() || (!map.playback.is_playing() && !map.is_settled()))
    return;
  numbers_wanted_ = false;
  Scene scene = map.timed(frame.plan().scene);
  if (!map.is_touched()) scene.time = Number(frame.time());
  save({".npy"}, [values = frame.values, scene](Saving& saving) {
    // So do those of a faded map.
    const Plan plan(scene);
    Field own(values->size, plan.channels());
    for (const Cell cell : cells_of(own.size))
      std::copy_n(values->at(cell), own.channels, own.at(cell));
    OutputFile file(saving.path);
    NpyWriter(file, own.size, own.channels).put({0, 0}, own);
    write_scene_beside(saving.path, plan);
    file.commit();
  });
}

void Snapshots::update(LiveMap& map) {
  queue_.deliver();
  if (!map.error().empty()) pictures_.clear();
  const MapFrame* const frame = map.shown().get();
  while (frame != nullptr && !pictures_.empty()) {
    const WantedPicture& wanted = pictures_.front();
    MapRequest asked = wanted.request;
    // The map may be behind the clock.
    asked.time = frame->time();
    if (frame->request != asked || (wanted.needs_values() ? !frame->values : !frame->colours))
      break;
    take_picture(wanted, *frame);
    pictures_.pop_front();
  }
  if (numbers_wanted_ && map.shown_of_plan() != nullptr) take_numbers(map);
  const WantedPicture* const next = pictures_.empty() ? nullptr : &pictures_.front();
  map.held = next != nullptr ? std::optional(next->request) : std::nullopt;
  map.readback.colours = next != nullptr && !next->needs_values();
  map.readback.values = numbers_wanted_ || (next != nullptr && next->needs_values());
}

void Snapshots::finish(LiveMap& map) {
  for (update(map); !pictures_.empty(); update(map)) {
    map.request();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    map.update(0);
  }
  queue_.finish();
}

void Snapshots::cancel() {
  numbers_wanted_ = false;
  pictures_.clear();
  queue_.cancel();
}

}  // namespace swingmap
