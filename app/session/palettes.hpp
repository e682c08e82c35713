#pragma once

#include "app/session/live_map.hpp"
#include "app/session/user_library.hpp"

namespace swingmap {

/// Those that are built in, then the user's, then any others of the scene.
std::vector<Palette> palettes_on_offer(const Scene& scene, const UserLibrary& library);
bool is_built_in(const Palette& palette);
/// `wanted`, with a number after it if a palette on offer has that name.
std::string free_palette_name(const std::string& wanted, const Scene& scene,
                              const UserLibrary& library);

/// One of the user's own is copied into the scene, so that the scene opens anywhere.
void choose_palette(LiveMap& map, const UserLibrary& library, const Palette& palette);
/// Keeps it under a free name, and chooses it.
void adopt_palette(LiveMap& map, UserLibrary& library, Palette palette);

}  // namespace swingmap
