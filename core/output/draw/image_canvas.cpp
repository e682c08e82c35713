#include "core/output/draw/image_canvas.hpp"

#include <cairo-ft.h>
#include <cairo.h>

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <limits>
#include <memory>
#include <utility>

#include "core/base/angles.hpp"
#include "core/base/embedded.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/output/draw/light_inks.hpp"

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

cairo_surface_t* surface_of_pixels(Image& image) {
  return cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels.data()),
                                             CAIRO_FORMAT_ARGB32, image.width, image.height,
                                             image.width * 4);
}

class CairoCanvas final : public Canvas {
 public:
  CairoCanvas(Context context, const Page& page, glm::ivec2 corner)
      : em_(page.em),
        on_white_(page.is_white),
        shown_{corner, corner + page.size},
        owner_(std::move(context)) {
    cairo_set_font_face(cairo_, font());
    cairo_set_font_size(cairo_, letter_share * em_);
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
    if (!is_short_line || is_vector_) return stroke(cairo_, points, width);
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
    const bool is_paper = Rgba{colour.r, colour.g, colour.b} == ink::paper;
    use_plain(!on_white_ ? colour : (is_paper ? paper_colour(true) : on_light_paper(colour)));
    cairo_fill(cairo_);
  }

  void scatter(Rect area, std::span<const Dots> sets, float side) override {
    // More shapes than this make a figure slow to open.
    constexpr std::size_t most_shapes = 20'000;
    std::size_t count = 0;
    for (const Dots& dots : sets) count += dots.places.size();
    if (count <= most_shapes) {
      for (const Dots& dots : sets) {
        for (const Point at : dots.places) disc(at, 0.6F * side, dots.colour);
      }
      return;
    }
    const float fineness = is_vector_ ? 2 : 1;
    const glm::ivec2 size(area.size() * fineness);
    const int across = std::max(1, static_cast<int>(std::lround(side * fineness)));
    Image image(size.x, size.y, {0, 0, 0, 0});
    for (const Dots& dots : sets) {
      const Rgba colour = legible(dots.colour);
      for (const Point at : dots.places) {
        if (!area.holds(at)) continue;
        const glm::ivec2 first = glm::ivec2((at - area.min) * fineness) - across / 2;
        for (int i = 0; i < across * across; ++i)
          image.at(std::clamp(first.x + i % across, 0, size.x - 1),
                   std::clamp(first.y + i / across, 0, size.y - 1)) = colour;
      }
    }
    paint(std::move(image), area);
  }

  /// Each of its pixels must be opaque, or all zeros.
  void paint(Image image, Rect place) {
    for (Rgba& pixel : image.pixels) pixel = in_cairo_order(pixel);
    cairo_surface_t* const surface = surface_of_pixels(image);
    cairo_save(cairo_);
    cairo_translate(cairo_, place.min.x, place.min.y);
    cairo_scale(cairo_, place.size().x / static_cast<float>(image.width),
                place.size().y / static_cast<float>(image.height));
    cairo_set_source_surface(cairo_, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo_), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo_);
    cairo_restore(cairo_);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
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

  /// Cairo keeps blue where an Image keeps red. When it draws on an Image, that cancels out.
  [[nodiscard]] Rgba in_cairo_order(Rgba c) const {
    return is_vector_ ? Rgba{c.b, c.g, c.r, c.a} : c;
  }
  [[nodiscard]] Rgba legible(Rgba colour) const {
    return on_white_ ? legible_on_light_paper(colour) : colour;
  }
  void use_plain(Rgba colour) {
    const Rgba c = in_cairo_order(colour);
    cairo_set_source_rgba(cairo_, c.b / 255., c.g / 255., c.r / 255., c.a / 255.);
  }
  void use(Rgba colour) { use_plain(legible(colour)); }

  float em_;
  bool on_white_;
  Rect shown_;
  Context owner_;
  cairo_t* cairo_ = owner_.get();
  bool is_vector_ = cairo_surface_get_type(cairo_get_target(cairo_)) != CAIRO_SURFACE_TYPE_IMAGE;
};

}  // namespace

void draw_on(Image& image, float em, const std::function<void(Canvas&)>& draw, glm::ivec2 corner,
             bool on_white) {
  CairoCanvas canvas(context_on(surface_of_pixels(image), corner),
                     {{image.width, image.height}, em, on_white}, corner);
  draw(canvas);
}

std::string vector_figure(const Page& page, bool as_pdf, const std::function<void(Canvas&)>& draw,
                          const Image& picture, Rect place) {
  std::string bytes;
  const auto append = [](void* to, const unsigned char* data, unsigned length) {
    static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  };
  const double points = 72 / page.dpi;
  cairo_surface_t* const surface =
      (as_pdf ? cairo_pdf_surface_create_for_stream : cairo_svg_surface_create_for_stream)(
          append, &bytes, points * page.size.x, points * page.size.y);
  if (!as_pdf) cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
  Context context = context_on(surface, {0, 0});
  cairo_scale(context.get(), points, points);
  CairoCanvas canvas(std::move(context), page, {0, 0});
  canvas.fill({{0, 0}, page.size}, ink::paper);
  if (!picture.pixels.empty()) canvas.paint(picture, place);
  draw(canvas);
  cairo_surface_finish(surface);
  if (const cairo_status_t status = cairo_surface_status(surface))
    throw Failure("can't draw the figure: {}. Ask for a smaller size.",
                  cairo_status_to_string(status));
  // Cairo forgets the filter in an SVG. Inkscape reads the attribute, and browsers the style.
  if (!as_pdf)
    bytes =
        replaced(bytes, "<image ",
                 R"(<image image-rendering="optimizeSpeed" style="image-rendering:pixelated" )");
  return bytes;
}

float text_size(glm::ivec2 picture, float lines, float least) {
  return std::round(std::max(least, static_cast<float>(std::min(picture.x, picture.y)) / lines));
}

}  // namespace swingmap
