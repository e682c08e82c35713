#include "core/output/formats/png.hpp"

#include <png.h>

#include <map>
#include <utility>

#include "core/base/error.hpp"

namespace swingmap {
namespace {

[[noreturn]] void throw_failure(png_structp /*png*/, png_const_charp message) {
  throw Failure("can't encode the PNG: {}. Try a smaller size, or a .tif.", message);
}

void append_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
}

struct Encoder {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_failure, nullptr);
  png_infop info = png_create_info_struct(png);

  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png, &info); }
};

class PngWriter final : public PictureWriter {
 public:
  PngWriter(OutputFile& file, glm::ivec2 size, std::string scene) : file_(file), width_(size.x) {
    if (encoder_.info == nullptr) throw std::bad_alloc();
    png_set_write_fn(encoder_.png, &encoded_, append_bytes, [](png_structp /*png*/) {});
    png_set_IHDR(encoder_.png, encoder_.info, size.x, size.y, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Chaos is noise, on which higher levels only take longer.
    png_set_compression_level(encoder_.png, 4);
    std::string keyword = "swingmap";
    png_text text{};
    text.compression = PNG_ITXT_COMPRESSION_NONE;
    text.key = keyword.data();
    text.text = scene.data();
    png_set_text(encoder_.png, encoder_.info, &text, 1);
    png_write_info(encoder_.png, encoder_.info);
  }

  void put(glm::ivec2 corner, const Image& tile) override {
    const std::size_t pitch = 3 * static_cast<std::size_t>(width_);
    Strip& strip = strips_[corner.y];
    strip.bytes.resize(pitch * tile.height);
    put_rgb(tile, &strip.bytes[3 * static_cast<std::size_t>(corner.x)], pitch);
    strip.columns += tile.width;
    while (strips_.contains(next_row_) && strips_[next_row_].columns == width_) {
      const auto ready = strips_.extract(next_row_);
      for (std::size_t at = 0; at < ready.mapped().bytes.size(); at += pitch, ++next_row_)
        png_write_row(encoder_.png, &ready.mapped().bytes[at]);
      file_.write(std::exchange(encoded_, {}));
    }
  }

  void finish() override {
    png_write_end(encoder_.png, nullptr);
    file_.write(encoded_);
  }

 private:
  /// A row of tiles.
  struct Strip {
    std::vector<unsigned char> bytes;
    int columns = 0;
  };

  OutputFile& file_;
  int width_;
  std::string encoded_;
  Encoder encoder_;
  std::map<int, Strip> strips_;
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<PictureWriter> png_writer(OutputFile& file, glm::ivec2 size, std::string scene) {
  return std::make_unique<PngWriter>(file, size, std::move(scene));
}

void write_png(OutputFile&& file, const Image& image, std::string scene) {
  PngWriter writer(file, {image.width, image.height}, std::move(scene));
  writer.put_whole(image);
  writer.finish();
  file.commit();
}

}  // namespace swingmap
