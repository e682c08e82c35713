#include "app/gl/textures.hpp"

#include <numeric>

#include "app/gl/context.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

namespace swingmap::gl {
namespace {

constexpr std::size_t texel_bytes = 16;

struct TexelFormat {
  GLint internal;
  GLenum channels;
  GLenum type;
};

TexelFormat texels_of(Format format) {
  if (format == Format::colour) return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
  if (format == Format::single) return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
  return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
}

/// Some cells' numbers in the order that a texture has them, layer by layer.
template <class Scalar>
struct Staging {
  static constexpr std::size_t per_texel = texel_bytes / sizeof(Scalar);

  [[nodiscard]] Scalar* layer(std::size_t index) { return &numbers[index * cells * per_texel]; }

  /// Calls move(i, number) for each, where i is its place as the host has them.
  template <class Move>
  void for_each(const Move& move) {
    for_each_index(cells, 16 * cells_a_task, [&](std::size_t cell) {
      for (std::size_t i = 0; i < depth; ++i)
        move(cell * depth + i, layer(i / per_texel)[cell * per_texel + i % per_texel]);
    });
  }

  std::size_t cells;
  std::size_t depth;
  std::vector<Scalar> numbers =
      std::vector<Scalar>((depth + per_texel - 1) / per_texel * cells * per_texel);
};

template <class Use>
void with_staging(const Planes& planes, const Area& part, const Use& use) {
  if (part.is_empty()) return;
  if (planes.format == Format::single) return use(Staging<float>{part.count(), planes.depth});
  use(Staging<double>{part.count(), planes.depth});
}

}  // namespace

int layers_for(std::size_t depth, Format format) {
  const std::size_t per_texel = format == Format::full ? 2 : 4;
  return static_cast<int>((depth + per_texel - 1) / per_texel);
}

Textures::Textures(const Area& its_area, std::size_t its_depth, Format its_format,
                   Framebuffers& framebuffers)
    : Planes(its_area, its_depth, its_format), framebuffers_(framebuffers) {
  const auto [internal, channels, type] = texels_of(format);
  const auto [columns, rows] = area.size;
  bind_as_source();
  if (format == Format::colour) {
    glTexImage2D(kind(), 0, internal, columns, rows, 0, channels, type, nullptr);
  } else {
    glTexImage3D(kind(), 0, internal, columns, rows, layers(), 0, channels, type, nullptr);
  }
  glTexParameteri(kind(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(kind(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  check_errors("making room for pendulums");
}

void Textures::write(const Area& part, std::span<const double> numbers) {
  with_staging(*this, part, [&](auto staging) {
    staging.for_each([&]<class Scalar>(std::size_t i, Scalar& number) {
      number = static_cast<Scalar>(numbers[i]);
    });
    const Cell at = area.local(part.corner);
    const TexelFormat texels = texels_of(format);
    bind_as_source();
    glTexSubImage3D(kind(), 0, at.column, at.row, 0, part.size.columns, part.size.rows, layers(),
                    texels.channels, texels.type, staging.layer(0));
  });
}

void Textures::read(const Area& part, std::span<double> numbers) const {
  with_staging(*this, part, [&](auto staging) {
    const Cell at = area.local(part.corner);
    const TexelFormat texels = texels_of(format);
    for (int layer = 0; layer < layers(); ++layer) {
      bind_for_reading(layer);
      glReadPixels(at.column, at.row, part.size.columns, part.size.rows, texels.channels,
                   texels.type, staging.layer(layer));
    }
    staging.for_each([&](std::size_t i, double number) { numbers[i] = number; });
  });
}

Image Textures::image(const Area& part) const {
  Image copied(part.size.columns, part.size.rows);
  const Cell at = area.local(part.corner);
  bind_for_reading(0);
  glReadPixels(at.column, at.row, copied.width, copied.height, GL_RGBA, GL_UNSIGNED_BYTE,
               copied.pixels.data());
  return copied;
}

void Textures::copy(const Planes& from, const Area& part) {
  blit(static_cast<const Textures&>(from), 0, from.area.local(part.corner), part);
}

void Textures::copy_from_twin(int lane, const Area& part, int rows_above) {
  blit(*twin_, lane * layers(), area.local(part.moved({0, -rows_above}).corner), part);
}

void Textures::blit(const Textures& from, int first_layer, Cell corner, const Area& part) {
  if (part.is_empty()) return;
  const Cell to = area.local(part.corner);
  const auto [columns, rows] = part.size;
  for (int layer = 0; layer < layers(); ++layer) {
    from.bind_for_reading(first_layer + layer);
    bind_for_drawing(layer, 1);
    glBlitFramebuffer(corner.column, corner.row, corner.column + columns, corner.row + rows,
                      to.column, to.row, to.column + columns, to.row + rows, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  }
}

void Textures::bind_as_image() const {
  glBindImageTexture(0, name(), 0, format == Format::colour ? GL_FALSE : GL_TRUE, 0, GL_WRITE_ONLY,
                     texels_of(format).internal);
}

void Textures::attach(GLenum framebuffer, int attachment, int layer) const {
  const GLenum point = GL_COLOR_ATTACHMENT0 + attachment;
  if (format == Format::colour)
    return glFramebufferTexture2D(framebuffer, point, kind(), name(), 0);
  glFramebufferTextureLayer(framebuffer, point, name(), 0, layer);
}

void Textures::bind_for_reading(int layer) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_.read.name());
  attach(GL_READ_FRAMEBUFFER, 0, layer);
}

void Textures::bind_for_drawing(int first_layer, int count) const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_.draw.name());
  for (int i = 0; i < count; ++i) attach(GL_DRAW_FRAMEBUFFER, i, first_layer + i);
  for (int i = count; i < framebuffers_.attached; ++i)
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, 0, 0);
  framebuffers_.attached = count;
  std::vector<GLenum> attachments(static_cast<std::size_t>(count));
  std::iota(attachments.begin(), attachments.end(), GL_COLOR_ATTACHMENT0);
  glDrawBuffers(count, attachments.data());
}

Textures& Textures::twin(int lanes) {
  const std::size_t per_texel = format == Format::full ? 2 : 4;
  const std::size_t wanted = lanes == 1 ? depth : lanes * layers() * per_texel;
  if (!twin_ || twin_->depth != wanted)
    twin_ = std::make_unique<Textures>(area, wanted, format, framebuffers_);
  twin_->area = area;
  return *twin_;
}

}  // namespace swingmap::gl
