#pragma once

#include "app/session/checkup.hpp"
#include "app/session/equation_editor.hpp"
#include "app/session/exporter.hpp"
#include "app/session/history.hpp"
#include "app/session/instruments.hpp"
#include "app/session/intro.hpp"
#include "app/session/island_search.hpp"
#include "app/session/palettes.hpp"
#include "app/session/pilot.hpp"
#include "app/session/preview.hpp"
#include "app/session/shores.hpp"
#include "app/session/slice_orbits.hpp"
#include "app/session/thumbnails.hpp"
#include "app/session/zoom_clock.hpp"

namespace swingmap {

/// All the state of an open explorer. The panels in app/ui only show and change it.
class Session {
 public:
  Session(const Host& host, const std::filesystem::path& config_folder,
          const std::filesystem::path& state_folder);

  Notices notices;
  Memory memory;
  Preferences preferences;
  UserLibrary library;
  LiveMap map;
  History history;
  Intro intro;
  Preview preview;
  Thumbnails thumbnails;
  Checkup checkup;
  Launch launch;
  PinBoard pins;
  IslandSearch islands;
  Depth depth;
  Shores shores;
  Pilot pilot;
  ZoomClock zoom_clock;
  Snapshots snapshots;
  Exporter exporter;
  EquationEditor editor;
  Instruments instruments;
  SliceOrbits slice_orbits;

  /// What stands beside the map.
  enum class Dock { none, launch, compare, exporter, equations, instruments };
  [[nodiscard]] Dock dock() const;
  /// Whether keys for time go to what stands there, and not to the map.
  bool dock_has_focus = false;
  [[nodiscard]] Playback& focused_clock();
  /// While this is set, changes add up to one step of the history.
  bool is_mid_gesture = false;
  void set_area(glm::dvec2 pixels);

  /// Goes to a scene, as LiveMap::open() does; Back returns.
  void open(const Scene& scene, bool play_from_start, std::optional<bool> automatic = std::nullopt);
  /// The same for a scene that may fail to load, in which case a notice says why.
  void open_from(const std::function<Scene()>& load, bool play_from_start = false);
  /// Opens a scene or an OBJ file, takes in a palette, or fits a recording. Throws InputError.
  void open_file(const std::filesystem::path& path);
  void undo(bool redoes);
  /// Puts the measuring panel beside the map.
  void show_instruments();
  /// Puts the pins beside the map, and plays them.
  void compare();
  /// Pins the launched pendulum, and compares it with any others.
  void compare_launched();
  void visit_island(std::size_t island);
  /// Compares the orbit of the satellite in view with its parent's.
  void compare_with_parent();
  /// Starts or stops the autopilot. It dives from bud to bud, or with no islands to find, along an
  /// edge.
  void toggle_autopilot();
  [[nodiscard]] bool is_diving() const { return pilot.is_diving() || shores.is_diving(); }
  void stop_steering();
  /// Sets the time to where the view shows detail.
  void find_detail();
  /// Adds an island's orbit to the comparison, or takes it out.
  void toggle_comparing(std::size_t island);
  /// Call once a frame, before drawing.
  void update(double seconds);
  /// Call on a clean exit: finishes saving and remembers the scene.
  void close();

  /// Whether time is running in anything shown.
  [[nodiscard]] bool is_playing() const;
  /// Makes the cells large enough to be pendulums, or puts them back.
  void toggle_miniatures(double pixels);
  void next_palette(int step);
  /// Launches the pendulum of a cell of `plan`.
  void launch_cell(const Plan& plan, Cell cell);
  /// The same, or else pins it and opens the comparison.
  void pick_cell(const Plan& plan, Cell cell, bool pin);
  /// Changes the model; one with a source starts out stirred.
  void choose_model(std::string_view name);
  /// Changes what the map shows.
  void choose_map(std::string_view name);
  /// Opens the editor on the user's own equations, or else on a first system.
  void edit_own_equations();
  /// Opens the editor on the map's system. A built-in pendulum is written out as equations first.
  void edit_equations();
  /// Pins the launched pendulum and the one a cell to its right, and compares them.
  void compare_with_neighbour();

 private:
  /// The pendulum under the cursor then waits, since each frame may cost the map some of its cores.
  [[nodiscard]] bool is_catching_up() const;

  /// Without fading, a pendulum's angles are mere static after a few seconds.
  void bring_back_look();

  Scene angles_look_ = opening_scene();  ///< The last of the user's own maps of angles.
  Preferences saved_preferences_;
  std::optional<long> noted_revision_;  ///< Empty until a scene is opened.
  Stopwatch since_noted_;
  std::pair<Dock, long> docked_{};                   ///< With the launch's count of starts.
  std::optional<int> resolution_before_miniatures_;  ///< Empty for the automatic one.
};

}  // namespace swingmap
