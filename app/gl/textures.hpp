#pragma once

#include <memory>

#include "app/gl/handles.hpp"
#include "core/compute/engines/planes.hpp"

namespace swingmap::gl {

/// The layers of a texture that `depth` numbers take.
int layers_for(std::size_t depth, Format format);

/// Framebuffers can't be shared among contexts, so each context has a pair that it attaches
/// textures to as it goes.
struct Framebuffers {
  Framebuffer read;
  Framebuffer draw;
  int attached = 0;  ///< To `draw`.
};

/// Planes on the device: an array texture with 16 bytes of a cell in each layer, or for colours a
/// plain texture, which a window that shares the context can draw.
class Textures final : public Planes {
 public:
  /// Throws GpuFull. The framebuffers are needed for all but drawing it and letting it go.
  Textures(const Area& its_area, std::size_t its_depth, Format its_format,
           Framebuffers& framebuffers);

  void write(const Area& part, std::span<const double> numbers) override;
  void read(const Area& part, std::span<double> numbers) const override;
  [[nodiscard]] Image image(const Area& part) const override;
  void copy(const Planes& from, const Area& part) override;

  [[nodiscard]] GLuint name() const { return texture_.name(); }
  [[nodiscard]] int layers() const { return layers_for(depth, format); }
  void bind_as_source() const { glBindTexture(kind(), name()); }
  void bind_as_framebuffer() const { bind_for_drawing(0, layers()); }
  void bind_as_image() const;

  /// The other half of its ping-pong pair, made when first needed. It has room for `lanes` cells'
  /// layers in each texel's column.
  Textures& twin(int lanes);
  /// Takes the twin's numbers, and gives it its own.
  void swap_with_twin() { std::swap(texture_, twin_->texture_); }
  /// Takes the cells that a pass left in one lane of the twin, `rows_above` their own places.
  void copy_from_twin(int lane, const Area& part, int rows_above);

 private:
  [[nodiscard]] GLenum kind() const {
    return format == Format::colour ? GL_TEXTURE_2D : GL_TEXTURE_2D_ARRAY;
  }
  void attach(GLenum framebuffer, int attachment, int layer) const;
  void bind_for_reading(int layer) const;
  void bind_for_drawing(int first_layer, int count) const;
  void blit(const Textures& from, int first_layer, Cell corner, const Area& part);

  Framebuffers& framebuffers_;
  Texture texture_;
  std::unique_ptr<Textures> twin_;
};

}  // namespace swingmap::gl
