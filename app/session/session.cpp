#include "app/session/session.hpp"

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/table.hpp"
#include "core/output/formats/palette_file.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/scene/as_equations.hpp"
#include "core/scene/masses.hpp"
#include "core/scene/plane.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

Scene scene_of_obj(const std::filesystem::path& path) {
  Scene scene;
  set_model(scene, find_model("mesh"));
  blaming(path.string(), [&] { find_setting("mesh").read(scene, path.string()); });
  put_floor_below(scene, false);
  return scene;
}

}  // namespace

Session::Session(const Host& host, const std::filesystem::path& config_folder,
                 const std::filesystem::path& state_folder)
    : memory(config_folder, state_folder, notices),
      preferences(memory.load_preferences()),
      library(memory),
      map(host, notices),
      thumbnails(host, notices),
      checkup(host, notices),
      launch(host, notices),
      pins(host, notices),
      islands(host, notices, memory),
      shores(host, notices, map, depth, launch),
      pilot(host, notices),
      zoom_clock(host, notices),
      snapshots(host, notices, preferences),
      exporter(host, notices, snapshots, memory),
      editor(host, notices),
      instruments(host, notices),
      slice_orbits(host, notices),
      saved_preferences_(preferences) {}

void Session::open(const Scene& scene, bool play_from_start, std::optional<bool> automatic) {
  intro.finish(map);
  shores.stop();
  if (noted_revision_) map.navigator.remember(map.pause());
  if (noted_revision_) history.note(map);
  map.open(scene, play_from_start, automatic);
  // Before any of it is computed, in case that is what crashes.
  memory.note_open(map.as_it_stands());
  noted_revision_ = map.navigator.revision();
  launch.close();
  map.request();
  islands.are_marked = false;
  slice_orbits.clear();
  slice_orbits.follow(map.scene(), scene.orbits);
  launch.shows_twin = scene.twin.has_value();
  if (scene.twin) launch.start(*scene.twin);
  if (!scene.pins.empty() && !map.is_stirred()) pins.show(map);
}

void Session::open_from(const std::function<Scene()>& load, bool play_from_start) {
  try {
    open(Plan(load()).scene, play_from_start);
  } catch (const InputError& error) {
    notices.error(error.what());
  }
}

void Session::open_file(const std::filesystem::path& path) {
  if (is_palette_name(path)) return adopt_palette(map, library, load_palette(path));
  if (extension_of(path) == ".obj") return open(Plan(scene_of_obj(path)).scene, true);
  if (is_table_name(path)) {
    // Another thread reads it.
    InputFiles::add(path);
    show_instruments();
    instruments.take_recording(path);
    return instruments.measure(map, launch);
  }
  const Scene scene = Plan(load_scene(path)).scene;
  open(scene, scene.time.value() == 0);
  preferences.note_file(path);
}

Session::Dock Session::dock() const {
  if (exporter.is_open) return Dock::exporter;
  if (instruments.is_open) return Dock::instruments;
  if (launch.is_open()) return Dock::launch;
  if (pins.is_open) return Dock::compare;
  return editor.is_open ? Dock::equations : Dock::none;
}

Playback& Session::focused_clock() {
  if (!dock_has_focus) return map.playback;
  if (dock() == Dock::launch) return launch.clock;
  if (dock() == Dock::compare) return pins.clock;
  if (dock() == Dock::instruments && instruments.result() != nullptr && instruments.result()->fit)
    return instruments.clock;
  return exporter.draft.frame() ? exporter.draft.clock : map.playback;
}

void Session::set_area(glm::dvec2 pixels) {
  if (pixels == map.navigator.area()) return;
  history.note(map);
  map.navigator.set_area(pixels);
  history.overlook(map);
}

void Session::undo(bool redoes) {
  stop_steering();
  redoes ? history.redo(map) : history.undo(map);
}

void Session::show_instruments() {
  exporter.is_open = false;
  instruments.is_open = true;
}

void Session::compare() {
  instruments.is_open = false;
  map.holds_source = false;
  exporter.is_open = false;
  launch.close();
  pins.show(map);
}

void Session::compare_launched() {
  const std::vector<Pin>& all = map.scene().pins;
  if (std::ranges::count(all, launch.values(), &Pin::values) == 0) {
    const std::optional<std::size_t> island = islands.island_of({"", {}, launch.values()});
    pins.add(map, launch.values(), island ? fmt::format("Island {}", *island + 1) : "");
  }
  compare();
}

void Session::visit_island(std::size_t island) {
  instruments.is_open = false;
  pins.is_open = exporter.is_open = false;
  const IslandGroup& group = islands.found()[island];
  islands.chosen = island;
  islands.are_marked = true;
  shores.visit(group.start(), group.period, group.width);
  launch.start(start_of(*map.scene().model, group.start()));
}

void Session::compare_with_parent() {
  for (const Shores::Generation& generation : shores.trail().last(2)) {
    const Orbit& orbit = generation.bud.orbit;
    const Assignments start = start_of(*map.scene().model, orbit.start);
    if (std::ranges::count(map.scene().pins, start, &Pin::values) == 0)
      pins.add(map, start, fmt::format("Repeats in {:.4g} s", orbit.period()));
  }
  compare();
}

void Session::toggle_autopilot() {
  if (is_diving()) return stop_steering();
  const bool has_islands =
      !map.scene().volume && !map.is_stirred() && island_obstacle(map.scene()).empty();
  if (has_islands) return shores.dive();
  if (!map.scene().map->deepens) return pilot.dive(map);
  notices.say(island_obstacle(map.scene()));
}

void Session::stop_steering() {
  pilot.stop();
  shores.stop();
}

void Session::find_detail() {
  map.scene().map->deepens ? depth.release() : pilot.run_until_detail(map);
}

void Session::toggle_comparing(std::size_t island) {
  const auto is_its_pin = [&](const Pin& pin) { return islands.island_of(pin) == island; };
  if (std::ranges::none_of(map.scene().pins, is_its_pin)) {
    pins.add(map, start_of(*map.scene().model, islands.found()[island].start()),
             fmt::format("Island {}", island + 1));
  } else if (dock() == Dock::compare) {
    map.edit([&](Scene& scene) { std::erase_if(scene.pins, is_its_pin); });
  }
  compare();
}

void Session::update(double seconds) {
  map.update(seconds);
  const bool was_introducing = intro.is_running();
  intro.update(map, seconds);
  if (was_introducing) history = {};
  if (!is_mid_gesture && !intro.is_running() && !is_diving() && !map.holds_source)
    history.note(map);
  editor.update(map);
  preview.update(is_catching_up() ? 0 : seconds);
  const bool is_steered = is_diving() || pilot.is_seeking() || was_introducing;
  pilot.update(map);
  shores.update();
  depth.update(map, history, seconds);
  zoom_clock.update(map, history, is_steered);
  map.request();
  if (!is_diving()) checkup.update(map);
  // Either would start again at every move of the cursor, and neither can be coupled.
  if (map.holds_source || map.plan().kernel.coupled) {
    if (launch.is_open()) launch.close();
    pins.is_open = false;
  }
  if (exporter.is_open) {
    launch.clock.pause();
    pins.clock.pause();
  }
  launch.update(map.plan(), seconds);
  pins.update(map.plan(), seconds);
  islands.update(map.scene());
  slice_orbits.update(map.scene(), launch);
  map.orbits = slice_orbits.starts();
  map.twin = launch.is_open() && launch.shows_twin ? std::optional(launch.values()) : std::nullopt;
  if (const Scene& now = map.scene();
      can_fade(now) && now.title.empty() && now.model->has.text == nullptr)
    angles_look_ = now;
  instruments.update(
      [&](const Scene& fitted) {
        open_from([&] { return fitted; });
        pins.is_open = false;
      },
      seconds);
  snapshots.update(map);
  exporter.update(map, seconds);
  if (const std::pair now(dock(), launch.starts()); std::exchange(docked_, now) != now)
    dock_has_focus = true;
  if (!map.scene().pins.empty()) preferences.compare_open = pins.is_open;
  std::erase_if(notices.shown, [](const Notice& notice) { return notice.seconds_left() <= 0; });

  if (noted_revision_ && !intro.is_running())
    preferences.automatic_resolution = map.navigator.prefers_automatic();
  if (preferences != saved_preferences_) memory.save(saved_preferences_ = preferences);
  if (noted_revision_ && noted_revision_ != map.navigator.revision() && map.is_settled() &&
      since_noted_.seconds() > 2) {
    memory.note_open(map.as_it_stands());
    noted_revision_ = map.navigator.revision();
    since_noted_.lap();
  }
}

void Session::close() {
  intro.finish(map);
  preferences.automatic_resolution = map.navigator.prefers_automatic();
  memory.save(preferences);
  memory.note_closed(map.as_it_stands());
  snapshots.finish(map);
}

bool Session::is_catching_up() const {
  return map.shown() && !map.shown()->is_complete() && !map.scene().map->deepens;
}

bool Session::is_playing() const {
  return map.playback.is_playing() || pilot.is_diving() || shores.is_lingering() ||
         depth.is_easing() || intro.is_running() || (preview.is_playing() && !is_catching_up()) ||
         instruments.clock.is_playing() || exporter.draft.clock.is_playing() ||
         (launch.study() != nullptr && launch.clock.is_playing()) ||
         (pins.is_open && pins.clock.is_playing());
}

void Session::toggle_miniatures(double pixels) {
  Navigator& navigator = map.navigator;
  if (!has_miniatures(*map.scene().model))
    return notices.say(fmt::format("To see it in each cell, give it a drawing of up to {} shapes.",
                                   most_miniature_shapes));
  if (map.shows_miniatures())
    return resolution_before_miniatures_ ? navigator.set_resolution(*resolution_before_miniatures_)
                                         : navigator.set_automatic(true);
  if (navigator.cell_size() < least_miniature)
    resolution_before_miniatures_ =
        navigator.prefers_automatic() ? std::nullopt : std::optional(navigator.resolution());
  map.set("map", "state");
  map.set("volume", "0");
  navigator.set_cell_size(pixels);
  map.playback.play();
}

void Session::next_palette(int step) {
  const std::vector<Palette> all = palettes_on_offer(map.scene(), library);
  const long now =
      std::ranges::find(all, palette_of(map.scene()).name, &Palette::name) - all.begin();
  choose_palette(map, library, all[(now + step + std::ssize(all)) % std::ssize(all)]);
}

void Session::launch_cell(const Plan& plan, Cell cell) {
  if (plan.kernel.coupled)
    return notices.say(
        "These cells are joined, so none can be launched alone. Drag to pluck them.");
  if (!can_exist(plan.constants_at(cell))) {
    return notices.say(plan.scene.energy
                           ? "This energy is too little for a pendulum to start there."
                           : "No pendulum has that cell's parameters.");
  }
  map.holds_source = false;
  launch.start(start_of(plan.scene, cell, plan.is_deep()), study_start(plan, map.playback.time()));
  pins.is_open = exporter.is_open = false;
}

void Session::pick_cell(const Plan& plan, Cell cell, bool pin) {
  launch_cell(plan, cell);
  if (pin && launch.is_open()) compare_launched();
}

void Session::choose_model(std::string_view name) {
  const Model& model = find_model(name);
  const bool was_typed = map.scene().model->has.text != nullptr;
  if (&model != map.scene().model) map.navigator.remember(map.pause());
  if (model.layout != map.scene().model->layout) {
    map.edit([&](Scene& scene) {
      set_model(scene, model);
      scene.title = scene.notes = "";
      scene.dt.reset();
      scene.integrator = nullptr;
      scene.tolerance.reset();
      scene.precision = Precision::automatic;
      scene.supersample = 1;
      scene.size = model.layout == Layout::lattice ? Size{180, 120} : Scene().size;
      // So that something moves.
      if (model.layout == Layout::chain) assign(scene, "x1", "0.2");
      if (model.layout == Layout::mesh) assign(scene, "pinned", "1,16");
      if (model.layout == Layout::lattice)
        scene.values = {{"x", Number(3.0)}, {"spread", Number(2.0)}};
    });
    map.navigator.set_automatic(model.layout == Layout::pendulum);
  }
  if (map.set("model", name) && has_source(*map.scene().model)) map.start_stirring();
  if (was_typed) bring_back_look();
}

void Session::choose_map(std::string_view name) {
  if (find_map(name) == map.scene().map || !map.set("map", name)) return;
  map.set("palette-repeat", "1");
  bring_back_look();
}

void Session::bring_back_look() {
  if (!can_fade(map.scene()) || fades(map.scene()) || !fades(angles_look_) ||
      !map.scene().model->has.arms)
    return;
  map.edit([&](Scene& scene) {
    scene.fade = angles_look_.fade;
    scene.chaos_colour = angles_look_.chaos_colour;
    scene.palette = angles_look_.palette;
    scene.palettes = angles_look_.palettes;
  });
}

void Session::edit_own_equations() {
  if (const std::optional<Scene> own = editor.own(); !own || own->model != map.scene().model)
    open(own.value_or(first_system()), !own);
  edit_equations();
}

void Session::edit_equations() {
  map.stop_stirring();
  const bool is_copied = map.scene().model->has.text == nullptr;
  if (!map.edit([](Scene& scene) { scene = as_equations(scene); })) return;
  if (is_copied) editor.take_copy(map);
  launch.close();
  pins.is_open = exporter.is_open = false;
  editor.is_open = true;
  instruments.is_open = false;
}

void Session::compare_with_neighbour() {
  const Plan& plan = map.plan();
  Scene row = centred_on(plan.scene, launch.values());
  const glm::dvec2 cell = plan.view.cell;
  row.size = {3, 1};
  row.width = Number(3 * cell.x);
  row.height = Number(cell.y * stretch_of(row));
  Assignments neighbour = launch.values();
  const Assignments next = start_of(row, {2, 0}, plan.is_deep());
  for (std::size_t axis = 0; axis < (plan.view.region.rotation.is_none() ? 1U : 2U); ++axis)
    neighbour[row.axes.at(axis)] = next.at(row.axes.at(axis));
  pins.add(map, launch.values());
  pins.add(map, neighbour);
  compare();
}

}  // namespace swingmap
