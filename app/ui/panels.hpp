#pragma once

#include "app/ui/file_chooser.hpp"
#include "app/ui/input.hpp"
#include "app/ui/widgets.hpp"
#include "core/output/draw/comparison.hpp"

namespace swingmap::ui {

/// What the window's own controls are doing, apart from the session.
struct Controls {
  bool help_open = false;
  bool full_screen = false;
  bool stage_fills = false;  ///< The launched pendulum stands in place of the map and its panel.
  std::optional<float> dock_share;  ///< Of the window's width, once the divider has been dragged.
  bool window_snapshot_wanted = false;
  bool quit_wanted = false;
  std::string_view wanted_tab;
  FileChooser chooser;
  Pictures pictures;
  std::optional<std::size_t> edited_stop;  ///< Of the palette, while its editor is open.
  bool is_palette_borrowed = false;        ///< The editor has yet to make it the user's own.
  std::size_t held_bob = 0;
  std::string bookmark_name;
  /// An instrument's plots may have a million points, so they are drawn only when they change.
  struct {
    PictureTexture texture;
    std::shared_ptr<const Report> report;
    bool is_light = false;
  } plots;
};

/// In lines of text.
inline constexpr float side_panel_width = 19.5F;
/// The size in lines of text to which "Show the pendulums" enlarges cells.
inline constexpr float miniature_size = 2.5F;

// Around the map.
void draw_top_bar(Session& session, Controls& controls, Rect rect);
void draw_time_bar(Session& session, Controls& controls, Rect rect);
void draw_side_panel(Session& session, Controls& controls, Rect rect);
void draw_dock(Session& session, Controls& controls, Rect rect);
/// The plots of what the dock holds, which stand below the map.
void draw_launch_plots(const Session& session, Rect rect);
void draw_compare_plots(const Session& session, Rect rect);
void draw_notices(Session& session, Rect map);

// The keys, and the help that lists them.
class MapView;
void run_shortcut(Session& session, Controls& controls, MapView& view, Keystroke stroke);
void draw_help(Session& session, Controls& controls, MapView& view);

// The side panel's tabs.
void draw_islands_tab(Session& session);
void draw_map_tab(Session& session, Controls& controls);
void draw_physics_tab(Session& session);
void draw_gallery_tab(Session& session, Controls& controls);
void draw_save_tab(Session& session, Controls& controls);

// What the dock holds.
void draw_launch_panel(Session& session, Controls& controls);
void draw_compare_panel(Session& session, Controls& controls);
void draw_export_panel(Session& session, Controls& controls);
void draw_equations_panel(Session& session);
void draw_instruments_panel(Session& session, Controls& controls);

// Parts of those.
void draw_palette_rows(Session& session, Controls& controls);
/// For a map of two angles, it shows a path that winds through both.
void draw_swatch(Rect box, const Palette& palette, bool is_ramp);
void draw_view_rows(Session& session);
/// A parameter or start value, with its name, unit and slider; nothing if it has no effect now.
void draw_variable(Session& session, std::size_t index);
void draw_mode_list(Session& session, bool open_at_first);
/// The launched pendulum, whose bobs can be dragged.
void draw_launch_stage(Session& session, Controls& controls, float height);
/// A pendulum as it is `now`, with its tip's path over the last so many seconds.
void draw_with_trail(const Rig& rig, const Swing& swing, double now, double seconds);
/// What is swept, chosen among `names`, and its two ends. Says whether any of them changed.
bool draw_sweep_rows(Session& session, const std::string& id, std::span<const std::string> names,
                     std::string& name, std::array<std::string, 2>& ends);
void draw_movie_rows(Session& session);
void draw_draft(Session& session, Controls& controls);
void draw_export_progress(Exporter& exporter);

/// A variable's name in plain words, such as "Drag".
std::string plain_name(const Model& model, const Variable& variable);
/// With no name, it makes one up.
void add_bookmark(Session& session, const std::string& name);
void copy_scene(Session& session);
void paste_scene(Session& session);

}  // namespace swingmap::ui
