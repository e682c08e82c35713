#include "core/output/formats/jpeg.hpp"

#include <cstdio>
// libjpeg's header needs that first.
#include <jpeglib.h>

#include <array>
#include <cmath>

#include "core/base/error.hpp"

namespace swingmap {
namespace {

/// libjpeg's state, with its bytes going to a file and its errors thrown.
struct Compressor : jpeg_compress_struct {
  explicit Compressor(OutputFile& output) : file(output) {
    err = jpeg_std_error(&errors);
    errors.error_exit = [](j_common_ptr common) {
      std::array<char, JMSG_LENGTH_MAX> message{};
      common->err->format_message(common, message.data());
      throw Failure("can't write a JPEG: {}. Write a PNG instead.", message.data());
    };
    jpeg_create_compress(this);
    dest = &destination;
    destination.init_destination = [](j_compress_ptr self) { flush(self, 0); };
    destination.empty_output_buffer = [](j_compress_ptr self) -> boolean {
      flush(self, buffer_size);
      return TRUE;
    };
    destination.term_destination = [](j_compress_ptr self) {
      flush(self, buffer_size - self->dest->free_in_buffer);
    };
  }
  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;
  ~Compressor() { jpeg_destroy_compress(this); }

  static void flush(j_compress_ptr base, std::size_t count) {
    auto& self = *static_cast<Compressor*>(base);
    self.file.write({reinterpret_cast<const char*>(self.buffer.data()), count});
    self.destination.next_output_byte = self.buffer.data();
    self.destination.free_in_buffer = buffer_size;
  }

  static constexpr std::size_t buffer_size = 1 << 14;
  OutputFile& file;
  jpeg_error_mgr errors{};
  jpeg_destination_mgr destination{};
  std::array<JOCTET, buffer_size> buffer{};
};

class JpegWriter final : public ImageWriter {
 public:
  JpegWriter(OutputFile& file, glm::ivec2 size, double dpi)
      : ImageWriter(size), file_(file), dpi_(static_cast<UINT16>(std::lround(dpi))) {}

  void finish() override {
    constexpr int quality = 95;
    Compressor jpeg(file_);
    jpeg.image_width = image.width;
    jpeg.image_height = image.height;
    jpeg.input_components = sizeof(Rgba);
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    // A map's detail is in its colour, which is otherwise kept at half size.
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    if (dpi_ > 0) {
      constexpr UINT8 dots_an_inch = 1;
      jpeg.density_unit = dots_an_inch;
      jpeg.X_density = jpeg.Y_density = dpi_;
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < image.height; ++y) {
      stop_if_asked();
      auto* row = reinterpret_cast<JSAMPLE*>(&image.at(0, y));
      jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
  }

 private:
  OutputFile& file_;
  UINT16 dpi_;
};

}  // namespace

std::unique_ptr<PictureWriter> jpeg_writer(OutputFile& file, glm::ivec2 size, double dpi) {
  return std::make_unique<JpegWriter>(file, size, dpi);
}

}  // namespace swingmap
