#include "core/draw/image_canvas.hpp"

#include <cairo-ft.h>
#include <cairo.h>

#include <memory>
#include <utility>

#include "core/base/embedded.hpp"
#include "core/base/error.hpp"
#include "core/math/scalar.hpp"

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

class ImageCanvas final : public Canvas {
 public:
  ImageCanvas(Image& image, float em) : em_(em) {
    cairo_surface_t* const surface = cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(image.pixels.data()), CAIRO_FORMAT_ARGB32, image.width,
        image.height, image.width * 4);
    owner_.reset(cairo_create(surface));
    cairo_surface_destroy(surface);
    cairo_ = owner_.get();
    cairo_set_font_face(cairo_, font());
    cairo_set_font_size(cairo_, 0.82 * em);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
  }

  void polyline(std::span<const Point> points, Rgba colour, float width) override {
    for (const Point point : points) cairo_line_to(cairo_, point.x, point.y);
    use(colour);
    cairo_set_line_width(cairo_, width);
    cairo_stroke(cairo_);
  }

  void disc(Point centre, float radius, Rgba colour) override {
    cairo_arc(cairo_, centre.x, centre.y, radius, 0, two_pi);
    use(colour);
    cairo_fill(cairo_);
  }

  void fill(Rect rect, Rgba colour) override {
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
    cairo_move_to(cairo_, top_left.x, top_left.y + std::round(0.8F * em_));
    use(colour);
    cairo_show_text(cairo_, text.c_str());
    cairo_new_path(cairo_);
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
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> owner_{nullptr, cairo_destroy};
  cairo_t* cairo_ = nullptr;
};

}  // namespace

void draw_on(Image& image, float em, const std::function<void(Canvas&)>& draw) {
  ImageCanvas canvas(image, em);
  draw(canvas);
}

}  // namespace swingmap
