#include "core/output/formats/jpeg.hpp"

#include <stb_image_write.h>

#include <cmath>

namespace swingmap {
namespace {

class JpegWriter final : public ImageWriter {
 public:
  JpegWriter(OutputFile& file, glm::ivec2 size, double dpi)
      : ImageWriter(size), file_(file), dpi_(std::lround(dpi)) {}

  void finish() override {
    constexpr int quality = 95;
    const auto append = [](void* text, void* bytes, int count) {
      stop_if_asked();
      static_cast<std::string*>(text)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
    };
    std::string jpeg;
    stbi_write_jpg_to_func(append, &jpeg, image.width, image.height, 4, image.pixels.data(),
                           quality);
    // stb leaves the JFIF header's unit and two densities, which start here, at "unknown".
    constexpr std::size_t density_at = 13;
    const auto high = static_cast<char>(dpi_ >> 8);
    const auto low = static_cast<char>(dpi_);
    if (dpi_ > 0) jpeg.replace(density_at, 5, {1, high, low, high, low});
    file_.write(jpeg);
  }

 private:
  OutputFile& file_;
  long dpi_;
};

}  // namespace

std::unique_ptr<PictureWriter> jpeg_writer(OutputFile& file, glm::ivec2 size, double dpi) {
  return std::make_unique<JpegWriter>(file, size, dpi);
}

}  // namespace swingmap
