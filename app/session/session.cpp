#include "app/session/session.hpp"

#include "core/base/error.hpp"
#include "core/output/draw/miniatures.hpp"
#include "core/scene/plane.hpp"

namespace swingmap {

Session::Session(const Host& host, const std::filesystem::path& config_folder,
                 const std::filesystem::path& state_folder)
    : memory(config_folder, state_folder, notices),
      preferences(memory.load_preferences()),
      map(host, notices),
      checkup(host, notices),
      launch(host, notices),
      pins(host, notices),
      islands(host, notices),
      pilot(host, notices),
      snapshots(host, notices, preferences),
      studio(host, notices, snapshots),
      saved_preferences_(preferences) {}

void Session::open(const Scene& scene, bool play_from_start, std::optional<bool> automatic) {
  if (noted_revision_) map.navigator.remember();
  map.open(scene, play_from_start, automatic);
  // Before any of it is computed, in case that is what crashes.
  memory.note_open(map.timed(map.scene()));
  noted_revision_ = map.navigator.revision();
  launch.close();
  map.request();
  if (!scene.pins.empty() && !map.is_stirred()) pins.show(map);
}

void Session::open_from(const std::function<Scene()>& load, bool play_from_start) {
  try {
    open(Plan(load()).scene, play_from_start);
  } catch (const InputError& error) {
    notices.error(error.what());
  }
}

void Session::update(double seconds) {
  map.update(seconds);
  pilot.update(map);
  map.request();
  if (!pilot.is_diving()) checkup.update(map);
  // Either would start again at every move of the cursor, and neither can be coupled.
  if (map.holds_source || map.plan().kernel.coupled) {
    if (launch.is_open()) launch.close();
    pins.is_open = false;
  }
  launch.update(map.plan(), seconds);
  pins.update(map.plan(), seconds);
  islands.update(map.scene());
  snapshots.update(map);
  studio.update(map);
  std::erase_if(notices.shown, [](const Notice& notice) { return notice.seconds_left() <= 0; });

  if (noted_revision_) preferences.automatic_resolution = map.navigator.prefers_automatic();
  if (preferences != saved_preferences_) memory.save(saved_preferences_ = preferences);
  if (noted_revision_ && noted_revision_ != map.navigator.revision() && map.is_settled() &&
      since_noted_.seconds() > 2) {
    memory.note_open(map.timed(map.scene()));
    noted_revision_ = map.navigator.revision();
    since_noted_.lap();
  }
}

void Session::close() {
  memory.note_closed(map.timed(map.scene()));
  snapshots.finish(map);
}

bool Session::is_playing() const {
  return map.playback.is_playing() || pilot.is_diving() ||
         (launch.study() != nullptr && launch.clock.is_playing()) ||
         (pins.is_open && pins.clock.is_playing());
}

void Session::toggle_miniatures(double pixels) {
  Navigator& navigator = map.navigator;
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
  std::vector<std::string> names;
  for (const Palette& palette : built_in_palettes()) names.push_back(palette.name);
  for (const Palette& palette : map.scene().palettes) names.push_back(palette.name);
  const auto count = static_cast<long>(names.size());
  const long now =
      std::find(names.begin(), names.end(), palette_of(map.scene()).name) - names.begin();
  map.set("palette", names[(now + step + count) % count]);
}

void Session::launch_cell(const Plan& plan, Cell cell) {
  if (plan.kernel.coupled)
    return notices.say(
        "These cells are joined, so none can be launched alone. Drag to pluck them.");
  if (!can_exist(plan.constants_at(cell))) {
    return notices.say("No pendulum has that cell's parameters.");
  }
  map.holds_source = false;
  launch.start(start_of(plan.scene, cell, plan.is_deep()), study_start(plan, map.playback.time()));
  pins.is_open = false;
}

void Session::pick_cell(const Plan& plan, Cell cell, bool pin) {
  launch_cell(plan, cell);
  if (!pin || !launch.is_open()) return;
  pins.add(map, launch.values());
  launch.close();
  pins.show(map);
}

void Session::choose_model(std::string_view name) {
  const Model& model = find_model(name);
  if (model.layout != map.scene().model->layout) {
    map.navigator.remember();
    map.edit([&](Scene& scene) {
      set_model(scene, model);
      scene.title = scene.notes = "";
      scene.dt.reset();
      scene.integrator = Integrator::automatic;
      scene.tolerance.reset();
      scene.precision = Precision::automatic;
      scene.supersample = 1;
      scene.size = model.layout == Layout::lattice ? Size{180, 120} : Scene().size;
      // So that something moves.
      if (model.layout == Layout::chain) assign(scene, "x1", "0.2");
      if (model.layout == Layout::lattice)
        scene.values = {{"x", Number(3.0)}, {"spread", Number(2.0)}};
    });
    map.navigator.set_automatic(model.layout == Layout::pendulum);
  }
  if (map.set("model", name) && has_source(*map.scene().model)) map.start_stirring();
}

void Session::compare_with_neighbour() {
  const Plan& plan = map.plan();
  Scene row = centred_on(plan.scene, launch.values());
  const glm::dvec2 cell = cell_spans(plan.scene);
  row.size = {3, 1};
  row.width = Number(3 * cell.x);
  row.height = Number(cell.y);
  Assignments neighbour = launch.values();
  neighbour[row.axes[0]] = start_of(row, {2, 0}, plan.is_deep()).at(row.axes[0]);
  pins.add(map, launch.values());
  pins.add(map, neighbour);
  launch.close();
  pins.show(map);
}

}  // namespace swingmap
