#pragma once

#include "app/session/memory.hpp"
#include "core/compute/orbits/archipelago.hpp"

namespace swingmap {

/// A view that a movie passes through.
struct Keyframe {
  Scene chosen;                   ///< To go back to.
  Scene framed;                   ///< What the movie shows.
  std::optional<double> at = {};  ///< Seconds into the movie. Without it, it is evenly spaced.

  bool operator==(const Keyframe&) const = default;
};

/// Those, and what goes with them.
struct KeptMovie {
  std::vector<Keyframe> keyframes;
  glm::ivec2 size{1280, 720};  ///< See Exporter.
  bool eases = false;

  bool operator==(const KeptMovie&) const = default;
};

// These are kept in the state folder. A file that can't be read is set aside, and gives nothing.

KeptMovie load_keyframes(Memory& memory);
void save_keyframes(Memory& memory, const KeptMovie& movie);

void load_islands(Memory& memory, Scene& searched, std::vector<IslandGroup>& groups);
void save_islands(Memory& memory, const Scene& searched, std::span<const IslandGroup> groups);

}  // namespace swingmap
