#include "core/output/draw/image_canvas.hpp"

#include <cairo-ft.h>
#include <cairo.h>

#include <limits>
#include <memory>
#include <utility>

#include "core/base/angles.hpp"
#include "core/base/embedded.hpp"
#include "core/base/error.hpp"

namespace swingmap {
namespace {

/// Kept for the life of the process, because Cairo's caches go on using it.
cairo_font_face_t* font() {
  static cairo_font_face_t* const face = [] {
    const std::string_view bytes = embedded_fonts().front().bytes;
    FT_Library library = nullptr;
    FT_Face outlines = nullptr;
    if (FT_Init_FreeType(&library) != 0 ||
        FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), 0, &outlines) != 0) {
      throw Failure("FreeType can't read the built-in font. Rebuild swingmap.");
    }
    return cairo_ft_font_face_create_for_ft_face(outlines, FT_LOAD_NO_HINTING);
  }();
  return face;
}

using Context = std::unique_ptr<cairo_t, void (*)(cairo_t*)>;

/// It takes over the surface, whose top left pixel is then at `corner`.
Context context_on(cairo_surface_t* surface, glm::ivec2 corner) {
  Context context(cairo_create(surface), cairo_destroy);
  cairo_surface_destroy(surface);
  cairo_translate(context.get(), -corner.x, -corner.y);
  return context;
}

void stroke(cairo_t* cairo, std::span<const Point> points, float width) {
  for (const Point point : points) cairo_line_to(cairo, point.x, point.y);
  cairo_set_line_width(cairo, width);
  cairo_stroke(cairo);
}

class ImageCanvas final : public Canvas {
 public:
  ImageCanvas(Image& image, float em, glm::ivec2 corner)
      : em_(em), shown_{corner, corner + glm::ivec2(image.width, image.height)} {
    cairo_surface_t* const surface = cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(image.pixels.data()), CAIRO_FORMAT_ARGB32, image.width,
        image.height, image.width * 4);
    owner_ = context_on(surface, corner);
    cairo_ = owner_.get();
    cairo_set_font_face(cairo_, font());
    cairo_set_font_size(cairo_, 0.82 * em);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
  }

  void polyline(std::span<const Point> points, Rgba colour, float width) override {
    Rect bounds{Point(std::numeric_limits<float>::max()),
                Point(std::numeric_limits<float>::lowest())};
    for (const Point point : points)
      bounds = {glm::min(bounds.min, point), glm::max(bounds.max, point)};
    bounds = bounds.inset(-width - 1);
    if (is_hidden(bounds)) return;
    use(colour);
    constexpr float largest_mask = 2048;
    const bool is_short_line =
        points.size() == 2 && bounds.size().x < largest_mask && bounds.size().y < largest_mask;
    if (!is_short_line) return stroke(cairo_, points, width);
    // Cairo shades a line a little differently once it has cut it at an image's edge. A mask of
    // the whole line comes out the same on every tile of a poster.
    const glm::ivec2 corner(glm::floor(bounds.min));
    const glm::ivec2 size = glm::ivec2(glm::ceil(bounds.max)) - corner;
    const Context mask =
        context_on(cairo_image_surface_create(CAIRO_FORMAT_A8, size.x, size.y), corner);
    stroke(mask.get(), points, width);
    cairo_mask_surface(cairo_, cairo_get_target(mask.get()), corner.x, corner.y);
  }

  void disc(Point centre, float radius, Rgba colour) override {
    cairo_arc(cairo_, centre.x, centre.y, radius, 0, two_pi);
    use(colour);
    cairo_fill(cairo_);
  }

  void fill(Rect rect, Rgba colour) override {
    if (is_hidden(rect.inset(-1))) return;
    outline(rect);
    use(colour);
    cairo_fill(cairo_);
  }

  void clip(Rect rect) override {
    cairo_save(cairo_);
    outline(rect);
    cairo_clip(cairo_);
  }

  void unclip() override { cairo_restore(cairo_); }
  [[nodiscard]] float em() const override { return em_; }

  [[nodiscard]] float width_of(const std::string& text) const override {
    cairo_text_extents_t extents;
    cairo_text_extents(cairo_, text.c_str(), &extents);
    return static_cast<float>(extents.x_advance);
  }

 private:
  void write(Point top_left, const std::string& text, Rgba colour) override {
    if (is_hidden(Rect{top_left, top_left + Point(width_of(text), em_)}.inset(-em_ / 2))) return;
    cairo_move_to(cairo_, top_left.x, top_left.y + std::round(0.8F * em_));
    use(colour);
    // Cairo keeps every glyph's bitmap, which on a poster would take gigabytes.
    constexpr float largest_bitmap = 200;
    if (em_ > largest_bitmap) {
      cairo_text_path(cairo_, text.c_str());
      return cairo_fill(cairo_);
    }
    cairo_show_text(cairo_, text.c_str());
    cairo_new_path(cairo_);
  }

  [[nodiscard]] bool is_hidden(Rect rect) const {
    return rect.max.x < shown_.min.x || rect.max.y < shown_.min.y || rect.min.x > shown_.max.x ||
           rect.min.y > shown_.max.y;
  }

  void outline(Rect rect) {
    const Point corner = glm::round(rect.min);
    const Point size = glm::round(rect.max) - corner;
    cairo_rectangle(cairo_, corner.x, corner.y, size.x, size.y);
  }

  // Cairo keeps blue where an Image keeps red.
  void use(Rgba c) {
    cairo_set_source_rgba(cairo_, c.b / 255., c.g / 255., c.r / 255., c.a / 255.);
  }

  float em_;
  Rect shown_;
  Context owner_{nullptr, cairo_destroy};
  cairo_t* cairo_ = nullptr;
};

}  // namespace

void draw_on(Image& image, float em, const std::function<void(Canvas&)>& draw, glm::ivec2 corner) {
  ImageCanvas canvas(image, em, corner);
  draw(canvas);
}

float text_size(glm::ivec2 picture, float lines, float least) {
  return std::round(std::max(least, static_cast<float>(std::min(picture.x, picture.y)) / lines));
}

}  // namespace swingmap
