#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/files.hpp"
#include "core/base/progress.hpp"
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

  void put_whole(const Image& picture, const Progress& progress = ignore_progress);
};

/// Gathers the tiles in memory.
class ImageWriter : public PictureWriter {
 public:
  explicit ImageWriter(glm::ivec2 size) : image(size.x, size.y) {}
  void put(glm::ivec2 corner, const Image& tile) override;

  Image image;
};

/// Joins tiles into strips as wide as the picture, three bytes to a pixel.
class Strips {
 public:
  explicit Strips(int width) : width_(width) {}

  void put(glm::ivec2 corner, const Image& tile);
  /// Hands over the strip that starts at this row, if it is complete.
  std::optional<std::vector<unsigned char>> take(int top);
  [[nodiscard]] std::size_t pitch() const { return 3 * static_cast<std::size_t>(width_); }

 private:
  struct Strip {
    std::vector<unsigned char> bytes;
    int columns = 0;
  };

  int width_;
  std::map<int, Strip> strips_;
};

/// Copies a tile's red, green and blue to rows of bytes that lie `pitch` apart.
void put_rgb(const Image& tile, unsigned char* first_row, std::size_t pitch);

}  // namespace swingmap
