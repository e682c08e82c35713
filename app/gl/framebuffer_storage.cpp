#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "app/gl/handles.hpp"
#include "app/gl/storage.hpp"
#include "core/base/error.hpp"
#include "core/base/field.hpp"

namespace swingmap::gl {
namespace {

constexpr std::size_t texel_bytes = 16;

int layers_for(std::size_t numbers, bool single) {
  const std::size_t per_texel = single ? 4 : 2;
  return static_cast<int>((numbers + per_texel - 1) / per_texel);
}

/// An array texture in which each fragment owns a column of texels through the layers.
class Layers {
 public:
  /// Spreads `numbers` among the fragments of `area`, `each` to a fragment.
  void upload(std::span<const double> numbers, std::size_t each, bool single, Size area) {
    reserve(each, single, area);
    if (single) {
      write(numbers, floats_);
    } else {
      write(numbers, doubles_);
    }
  }

  /// Its framebuffer must be bound.
  void download(std::span<double> numbers) {
    if (single_) {
      read(numbers, floats_);
    } else {
      read(numbers, doubles_);
    }
  }

  void reserve(std::size_t each, bool single, Size area) {
    if (each != each_ || single != single_) room_ = {};
    const bool fits = area.columns <= room_.columns && area.rows <= room_.rows;
    each_ = each;
    single_ = single;
    area_ = area;
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_.name());
    if (fits) return;
    const Size wanted{std::max(room_.columns, area.columns), std::max(room_.rows, area.rows)};
    room_ = {};
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, single ? GL_RGBA32F : GL_RGBA32UI, wanted.columns,
                 wanted.rows, count(), 0, format(), type(), nullptr);
    check_errors("making room for pendulums");
    room_ = wanted;
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    attached_ = false;
  }

  void bind_as_source() const { glBindTexture(GL_TEXTURE_2D_ARRAY, texture_.name()); }

  void bind_as_target() {
    if (!attached_) framebuffer_ = Framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    if (attached_) return;
    std::vector<GLenum> attachments(static_cast<std::size_t>(count()));
    std::iota(attachments.begin(), attachments.end(), GL_COLOR_ATTACHMENT0);
    for (int layer = 0; layer < count(); ++layer) {
      glFramebufferTextureLayer(GL_FRAMEBUFFER, attachments[layer], texture_.name(), 0, layer);
    }
    glDrawBuffers(count(), attachments.data());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      throw Failure("the GPU can't draw to {} layers of 32-bit numbers. Use the cpu engine.",
                    count());
    }
    attached_ = true;
  }

 private:
  [[nodiscard]] int count() const { return layers_for(each_, single_); }
  [[nodiscard]] GLenum format() const { return single_ ? GL_RGBA : GL_RGBA_INTEGER; }
  [[nodiscard]] GLenum type() const { return single_ ? GL_FLOAT : GL_UNSIGNED_INT; }

  /// Calls move(i, j) for number i of `total` and its place j in the layers.
  template <class Scalar, class Move>
  void for_each_place(std::size_t total, const Move& move) const {
    constexpr std::size_t per_texel = texel_bytes / sizeof(Scalar);
    const std::size_t layer_size = area_.count() * per_texel;
    for (std::size_t first = 0, texel = 0; first < total; first += each_, texel += per_texel) {
      const std::size_t used = std::min(each_, total - first);
      for (std::size_t i = 0; i < used; ++i) {
        move(first + i, i / per_texel * layer_size + texel + i % per_texel);
      }
    }
  }

  template <class Scalar>
  void write(std::span<const double> numbers, std::vector<Scalar>& staging) const {
    staging.assign(area_.count() * count() * texel_bytes / sizeof(Scalar), 0);
    for_each_place<Scalar>(numbers.size(), [&](std::size_t i, std::size_t j) {
      staging[j] = static_cast<Scalar>(numbers[i]);
    });
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, area_.columns, area_.rows, count(), format(),
                    type(), staging.data());
  }

  template <class Scalar>
  void read(std::span<double> numbers, std::vector<Scalar>& staging) const {
    const std::size_t layer_size = area_.count() * texel_bytes / sizeof(Scalar);
    staging.resize(layer_size * count());
    for (int layer = 0; layer < count(); ++layer) {
      glReadBuffer(GL_COLOR_ATTACHMENT0 + layer);
      glReadPixels(0, 0, area_.columns, area_.rows, format(), type(), &staging[layer * layer_size]);
    }
    for_each_place<Scalar>(numbers.size(),
                           [&](std::size_t i, std::size_t j) { numbers[i] = staging[j]; });
  }

  Texture texture_;
  Framebuffer framebuffer_;
  bool attached_ = false;
  std::size_t each_ = 0;
  bool single_ = true;
  Size area_;
  Size room_;
  std::vector<float> floats_;
  std::vector<double> doubles_;
};

class FramebufferStorage final : public Storage {
 public:
  explicit FramebufferStorage(const Device& device)
      : widest_(std::min(device.most_texture_size, 2048)), block_(device.software ? 4 : 8) {}

  void upload(const Kernel& kernel, int lanes, Pendulums pendulums) override {
    const std::size_t each = kernel.working_size() * lanes;
    const auto fragments = static_cast<int>((pendulums.records.size() + each - 1) / each);
    // Fragments are shaded in square blocks. A wide, low area spreads those among the most tiles,
    // which is how software renderers share work among threads.
    const int rows = block_ * ((fragments - 1) / (block_ * widest_) + 1);
    const Size area{(fragments - 1) / rows + 1, rows};
    row_length_ = area.columns;
    if (kernel.constants_stride() > 0) {
      glActiveTexture(GL_TEXTURE1);
      constants_.upload(pendulums.constants, kernel.constant_count() * lanes, kernel.single, area);
    }
    glActiveTexture(GL_TEXTURE0);
    pair_[current_].upload(pendulums.records, each, kernel.single, area);
    pair_[1 - current_].reserve(each, kernel.single, area);
    glViewport(0, 0, area.columns, area.rows);
    glBindVertexArray(no_vertices_.name());
  }

  [[nodiscard]] int row_length() const override { return row_length_; }

  void run_pass() override {
    pair_[current_].bind_as_source();
    current_ = 1 - current_;
    pair_[current_].bind_as_target();
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }

  void download(std::span<double> records) override { pair_[current_].download(records); }

 private:
  int widest_;
  int block_;
  int row_length_ = 1;
  std::array<Layers, 2> pair_;
  std::size_t current_ = 0;
  Layers constants_;
  VertexArray no_vertices_;
};

}  // namespace

int attachments_for(const Kernel& kernel, int lanes) {
  return layers_for(kernel.working_size() * lanes, kernel.single);
}

std::unique_ptr<Storage> make_framebuffer_storage(const Device& device) {
  return std::make_unique<FramebufferStorage>(device);
}

}  // namespace swingmap::gl
