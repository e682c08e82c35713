#pragma once

#include <map>

#include "core/compute/runs/pieces.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/output/draw/overlays.hpp"
#include "core/output/formats/picture_writer.hpp"

namespace swingmap {

/// Paints a flat map's picture, with its overlays and axes, from pieces that come in any order. It
/// holds only the tiles that are part done.
class Poster {
 public:
  /// Where things lie, in pixels.
  struct Layout {
    Layout(const Scene& scene, const View& view, const Colouring& colouring);

    Region region;
    glm::ivec2 map;
    float em;
    glm::ivec2 corner{0};  ///< The map's top left.
    glm::ivec2 whole;

    [[nodiscard]] Rect map_rect() const { return {corner, corner + map}; }
    /// The axes, key, time and title.
    void draw_margins(Canvas& canvas, const Scene& scene, const Colouring& colouring) const;
  };

  /// `scene` is the picture's, and `sampling` its sampling_of(). All three must outlive it.
  Poster(const Scene& scene, const Sampling& sampling, PictureWriter& writer);

  [[nodiscard]] const Colouring& colouring() const { return colouring_; }
  void paint(Cell corner, const Field& values);
  /// The same from the colours of the sampling's cells, unless it has miniatures.
  void paint(Cell corner, const Image& cells);
  /// Call once every piece is painted.
  void finish();

 private:
  struct Unfinished {
    Image image;
    std::int64_t pixels_wanted;
  };

  [[nodiscard]] Unfinished blank(glm::ivec2 tile) const;
  void begin_row(int row);
  /// Paints a tile's pixels from `first` up to `last`, for a piece whose corner is at `origin`.
  using TilePainter =
      std::function<void(glm::ivec2 origin, glm::ivec2 first, glm::ivec2 last, Image& tile)>;
  void paint_tiles(Cell corner, Size size, const TilePainter& paint_tile);
  void decorate_and_write(glm::ivec2 tile, Image& image);

  const Scene& scene_;
  const Sampling& sampling_;
  PictureWriter& writer_;
  Colouring colouring_;
  Layout layout_;
  Overlays overlays_;
  std::vector<bool> is_row_begun_;
  std::map<std::pair<int, int>, Unfinished> unfinished_;
};

}  // namespace swingmap
