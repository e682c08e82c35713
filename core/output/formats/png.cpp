#include "core/output/formats/png.hpp"

#include <png.h>

#include <cmath>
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
  PngWriter(OutputFile& file, glm::ivec2 size, std::string scene, double dpi)
      : file_(file), strips_(size.x) {
    if (encoder_.info == nullptr) throw std::bad_alloc();
    png_set_write_fn(encoder_.png, &encoded_, append_bytes, [](png_structp /*png*/) {});
    png_set_IHDR(encoder_.png, encoder_.info, size.x, size.y, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB_gAMA_and_cHRM(encoder_.png, encoder_.info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (const auto a_metre = static_cast<png_uint_32>(std::lround(dpi / 0.0254)); a_metre > 0)
      png_set_pHYs(encoder_.png, encoder_.info, a_metre, a_metre, PNG_RESOLUTION_METER);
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
    strips_.put(corner, tile);
    while (const auto strip = strips_.take(next_row_)) {
      for (std::size_t at = 0; at < strip->size(); at += strips_.pitch(), ++next_row_)
        png_write_row(encoder_.png, &(*strip)[at]);
      file_.write(std::exchange(encoded_, {}));
    }
  }

  void finish() override {
    png_write_end(encoder_.png, nullptr);
    file_.write(encoded_);
  }

 private:
  OutputFile& file_;
  Strips strips_;
  std::string encoded_;
  Encoder encoder_;
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<PictureWriter> png_writer(OutputFile& file, glm::ivec2 size, std::string scene,
                                          double dpi) {
  return std::make_unique<PngWriter>(file, size, std::move(scene), dpi);
}

Image image_in_png(std::string_view bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  png_image_begin_read_from_memory(&png, bytes.data(), bytes.size());
  png.format = PNG_FORMAT_RGBA;
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0)
    throw InputError("this is not a whole PNG. Make the picture again.");
  return image;
}

void write_png(OutputFile&& file, const Image& image, std::string scene, double dpi) {
  PngWriter writer(file, {image.width, image.height}, std::move(scene), dpi);
  writer.put_whole(image);
  writer.finish();
  file.commit();
}

}  // namespace swingmap
