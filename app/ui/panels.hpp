#pragma once

#include "app/session/session.hpp"
#include "app/ui/widgets.hpp"
#include "core/output/draw/comparison.hpp"

namespace swingmap::ui {

/// What the window's own controls are doing, apart from the session.
struct Controls {
  bool help_open = false;
  bool window_snapshot_wanted = false;
  bool quit_wanted = false;
};

/// The size in lines of text to which "Show the pendulums" enlarges cells.
inline constexpr float miniature_size = 2.5F;

// A file each. Tabs draw into the side panel.
void draw_side_panel(Session& session, Controls& controls, Rect rect);
void draw_map_tab(Session& session);
void draw_physics_tab(Session& session);
void draw_islands_tab(Session& session);
void draw_gallery_tab(Session& session);
void draw_save_tab(Session& session, Controls& controls);
void draw_toolbar(Session& session, Rect map);
void draw_time_bar(Session& session, Rect rect);
void draw_launch_window(Session& session, Rect map);
void draw_compare_window(Session& session, Rect map);
void draw_export_window(Session& session, Rect map);
void draw_notices(Session& session, Rect map);
void draw_help(Controls& controls);

/// The space model's source: its strength, its softening, and stirring.
void draw_source_rows(LiveMap& map);
/// Every variable and list of a chain or lattice.
void draw_mass_rows(Session& session);
void draw_mode_list(Session& session);
void draw_export_progress(Studio& studio);
void copy_scene(Session& session);
void paste_scene(Session& session);

}  // namespace swingmap::ui
