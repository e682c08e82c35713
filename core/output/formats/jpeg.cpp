#include "core/output/formats/jpeg.hpp"

#include <stb_image_write.h>

namespace swingmap {
namespace {

class JpegWriter final : public ImageWriter {
 public:
  JpegWriter(OutputFile& file, glm::ivec2 size) : ImageWriter(size), file_(file) {}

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
    file_.write(jpeg);
  }

 private:
  OutputFile& file_;
};

}  // namespace

std::unique_ptr<PictureWriter> jpeg_writer(OutputFile& file, glm::ivec2 size) {
  return std::make_unique<JpegWriter>(file, size);
}

}  // namespace swingmap
