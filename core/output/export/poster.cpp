#include "core/output/export/poster.hpp"

#include <fmt/format.h>

#include <glm/vector_relational.hpp>

#include "core/base/parallel.hpp"
#include "core/output/colour/painting.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/draw/map_axes.hpp"
#include "core/output/draw/miniatures.hpp"
#include "core/output/export/lettering.hpp"
#include "core/scene/look/oklab.hpp"

namespace swingmap {
namespace {

constexpr int tile_side = PictureWriter::tile_side;

std::int64_t area_between(glm::ivec2 first, glm::ivec2 last) {
  const glm::ivec2 sides = glm::max(last - first, 0);
  return std::int64_t{sides.x} * sides.y;
}

}  // namespace

Poster::Layout::Layout(const Scene& scene, const View& view, const Colouring& colouring)
    : region(view.region),
      map(glm::ivec2(view.cells.columns, view.cells.rows) * scene.cell_size),
      em(em_of(scene, text_size(map, 42, 15))),
      whole(map) {
  if (!scene.show_axes) return;
  const Point key = key_size(colouring) * em;
  corner = Point(axes_left, axes_top + (scene.show_title && !scene.title.empty() ? 1.6F : 0)) * em;
  whole = corner + glm::ivec2(map.x + static_cast<int>(key.x + em),
                              std::max(static_cast<float>(map.y), key.y) + axes_bottom * em);
}

void Poster::Layout::draw_margins(Canvas& canvas, const Scene& scene,
                                  const Colouring& colouring) const {
  const Rect rect = map_rect();
  // A scene that asks for none of these keeps the short key that it was saved with.
  const bool is_figure =
      scene.show_title || scene.text_size || scene.background != Background::automatic;
  draw_axes(canvas, rect, scene, region, false);
  draw_key(canvas, {rect.max.x + 0.5F * em, rect.min.y}, scene, colouring,
           is_figure ? rect.size().y : 0);
  canvas.label({rect.max.x + key_size(colouring).x * em, rect.min.y - 1.6F * em}, {1, 0},
               fmt::format("t = {:g} s", scene.time.value()), ink::dim);
  if (scene.show_title)
    canvas.label({rect.middle().x, 0.5F * em}, {0.5F, 0}, scene.title, ink::text);
}

Poster::Poster(const Scene& scene, const Sampling& sampling, PictureWriter& writer)
    : scene_(scene),
      sampling_(sampling),
      writer_(writer),
      colouring_(scene, sampling.view),
      layout_(scene, sampling.view, colouring_),
      overlays_(trace_overlays(scene, sampling.view.region)),
      is_row_begun_(static_cast<std::size_t>((layout_.whole.y - 1) / tile_side + 1)) {
  for (int row = 0; row <= layout_.corner.y / tile_side; ++row) begin_row(row);
}

Poster::Unfinished Poster::blank(glm::ivec2 tile) const {
  const glm::ivec2 first = tile * tile_side;
  const glm::ivec2 last = glm::min(first + tile_side, layout_.whole);
  return {
      Image(last.x - first.x, last.y - first.y,
            paper_colour(scene_.background == Background::white)),
      area_between(glm::max(first, layout_.corner), glm::min(last, layout_.corner + layout_.map))};
}

// A PNG can't go on until a whole row of tiles is there, so those of the margins must not wait.
void Poster::begin_row(int row) {
  if (is_row_begun_[row]) return;
  is_row_begun_[row] = true;
  for (glm::ivec2 tile(0, row); scene_.show_axes && tile.x * tile_side < layout_.whole.x;
       ++tile.x) {
    Unfinished margin = blank(tile);
    if (margin.pixels_wanted == 0) decorate_and_write(tile, margin.image);
  }
}

void Poster::paint(Cell corner, const Field& values) {
  if (!has_miniatures(scene_)) return paint(corner, colouring_.paint(values));
  paint_tiles(corner, values.size,
              [&](glm::ivec2 origin, glm::ivec2 /*first*/, glm::ivec2 /*last*/, Image& tile) {
                paint_miniatures(sampling_.plan, values, colouring_, origin, scene_.cell_size, tile,
                                 corner);
              });
}

void Poster::paint(Cell corner, const Image& cells) {
  const int samples = sampling_.samples;
  const int side = scene_.cell_size;
  const auto paint_tile = [&](glm::ivec2 origin, glm::ivec2 first, glm::ivec2 last, Image& tile) {
    for_each_index(static_cast<std::size_t>(last.y - first.y), 32, [&](std::size_t index) {
      const int y = first.y + static_cast<int>(index);
      const int row = (y - origin.y) / side;
      for (int x = first.x, column = (x - origin.x) / side; x < last.x; ++column) {
        const Rgba colour = average_colour(cells, {column * samples, row * samples}, samples);
        for (const int end = std::min(last.x, origin.x + (column + 1) * side); x < end; ++x)
          tile.at(x, y) = colour;
      }
    });
  };
  paint_tiles(corner, {cells.width, cells.height}, paint_tile);
}

void Poster::paint_tiles(Cell corner, Size size, const TilePainter& paint_tile) {
  const auto pixels = [&](int columns, int rows) {
    return glm::ivec2(columns, rows) / sampling_.samples * scene_.cell_size;
  };
  const glm::ivec2 first = layout_.corner + pixels(corner.column, corner.row);
  const glm::ivec2 last = first + pixels(size.columns, size.rows);
  for (glm::ivec2 tile = first / tile_side; tile.y * tile_side < last.y; ++tile.y) {
    begin_row(tile.y);
    for (tile.x = first.x / tile_side; tile.x * tile_side < last.x; ++tile.x) {
      auto entry = unfinished_.find({tile.x, tile.y});
      if (entry == unfinished_.end())
        entry = unfinished_.emplace(std::pair(tile.x, tile.y), blank(tile)).first;
      auto& [image, pixels_wanted] = entry->second;
      const glm::ivec2 origin = first - tile * tile_side;
      const glm::ivec2 from = glm::max(origin, 0);
      const glm::ivec2 to = glm::min(last - tile * tile_side, tile_side);
      paint_tile(origin, from, to, image);
      pixels_wanted -= area_between(from, to);
      if (pixels_wanted > 0) continue;
      decorate_and_write(tile, image);
      unfinished_.erase(entry);
    }
  }
}

void Poster::decorate_and_write(glm::ivec2 tile, Image& image) {
  const glm::ivec2 corner = tile * tile_side;
  const float em = layout_.em;
  const Rect map = layout_.map_rect();
  const bool is_inside = map.inset(em).holds(corner) && map.inset(em).holds(corner + tile_side);
  const auto draw = [&](Canvas& canvas) {
    canvas.clip(map);
    draw_overlays(canvas, map, overlays_);
    canvas.unclip();
  };
  if (scene_.energy_contours || scene_.flip_boundary) draw_on(image, em, draw, corner);
  if (scene_.show_axes && !is_inside)
    draw_on(
        image, em, [&](Canvas& canvas) { layout_.draw_margins(canvas, scene_, colouring_); },
        corner, scene_.background == Background::white);
  writer_.put(corner, image);
}

void Poster::finish() {
  for (int row = 0; row < std::ssize(is_row_begun_); ++row) begin_row(row);
}

}  // namespace swingmap
