#include "core/output/formats/picture_writer.hpp"

#include <algorithm>
#include <cstring>

namespace swingmap {

void PictureWriter::put_whole(const Image& picture, const Progress& progress) {
  for (int top = 0; top < picture.height; top += tile_side) {
    progress(static_cast<double>(top) / picture.height);
    for (int left = 0; left < picture.width; left += tile_side) {
      Image tile(std::min(tile_side, picture.width - left),
                 std::min(tile_side, picture.height - top));
      for (int y = 0; y < tile.height; ++y)
        std::copy_n(&picture.at(left, top + y), tile.width, &tile.at(0, y));
      put({left, top}, tile);
    }
  }
}

void ImageWriter::put(glm::ivec2 corner, const Image& tile) {
  for (int y = 0; y < tile.height; ++y)
    std::copy_n(&tile.at(0, y), tile.width, &image.at(corner.x, corner.y + y));
}

void Strips::put(glm::ivec2 corner, const Image& tile) {
  Strip& strip = strips_[corner.y];
  strip.bytes.resize(pitch() * tile.height);
  put_rgb(tile, &strip.bytes[3 * static_cast<std::size_t>(corner.x)], pitch());
  strip.columns += tile.width;
}

std::optional<std::vector<unsigned char>> Strips::take(int top) {
  const auto found = strips_.find(top);
  if (found == strips_.end() || found->second.columns < width_) return std::nullopt;
  stop_if_asked();
  return std::move(strips_.extract(found).mapped().bytes);
}

void put_rgb(const Image& tile, unsigned char* first_row, std::size_t pitch) {
  for (int y = 0; y < tile.height; ++y) {
    unsigned char* byte = first_row + y * pitch;
    for (int x = 0; x < tile.width; ++x, byte += 3) std::memcpy(byte, &tile.at(x, y), 3);
  }
}

}  // namespace swingmap
