#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/files.hpp"
#include "core/scene/look/rgba.hpp"

namespace swingmap {

/// Takes a picture a tile at a time, each once, in any order.
class PictureWriter {
 public:
  /// Tiles lie on a grid of this side, and are cut short at the picture's edges.
  static constexpr int tile_side = 256;

  PictureWriter() = default;
  PictureWriter(const PictureWriter&) = delete;
  PictureWriter& operator=(const PictureWriter&) = delete;
  virtual ~PictureWriter() = default;

  virtual void put(glm::ivec2 corner, const Image& tile) = 0;
  /// Call after the last tile.
  virtual void finish() {}

  void put_whole(const Image& picture);
};

/// Gathers the tiles in memory.
class ImageWriter : public PictureWriter {
 public:
  explicit ImageWriter(glm::ivec2 size) : image(size.x, size.y) {}
  void put(glm::ivec2 corner, const Image& tile) override;

  Image image;
};

/// Copies a tile's red, green and blue to rows of bytes that lie `pitch` apart.
void put_rgb(const Image& tile, unsigned char* first_row, std::size_t pitch);

}  // namespace swingmap
