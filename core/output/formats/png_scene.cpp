#include <png.h>

#include <optional>

#include "core/base/error.hpp"
#include "core/base/toml_text.hpp"
#include "core/output/formats/png.hpp"

namespace swingmap {
namespace {

class PngTextReader {
 public:
  explicit PngTextReader(std::istream& file) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_chunk_malloc_max(png_, 2 * TomlText::most_bytes);
    png_set_read_fn(png_, &file, [](png_structp png, png_bytep bytes, std::size_t count) {
      auto& from = *static_cast<std::istream*>(png_get_io_ptr(png));
      if (!from.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count)))
        throw InputError("the PNG is cut short. Copy or export it again.");
    });
  }
  PngTextReader(const PngTextReader&) = delete;
  PngTextReader& operator=(const PngTextReader&) = delete;
  ~PngTextReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  std::string read() {
    try {
      png_read_info(png_, info_);
      if (!scene()) read_past_the_pixels();
    } catch (const InputError&) {
      if (!scene()) throw;
    }
    if (const std::optional<std::string> found = scene()) return *found;
    if (has_damaged_text_) throw InputError("the PNG's scene is damaged. Copy or export it again.");
    throw InputError(
        "this PNG carries no scene. Open one that swingmap wrote; editors and web sites often "
        "strip the scene.");
  }

 private:
  [[noreturn]] static void on_error(png_structp /*png*/, png_const_charp message) {
    throw InputError("the PNG is damaged: {}. Copy or export it again.", message);
  }
  /// libpng leaves out such a chunk, and begins its warning with the chunk's type.
  static void on_warning(png_structp png, png_const_charp message) {
    const std::string_view type = std::string_view(message).substr(0, 4);
    if (type == "iTXt" || type == "tEXt" || type == "zTXt")
      *static_cast<bool*>(png_get_error_ptr(png)) = true;
  }

  /// Editors move text there.
  void read_past_the_pixels() {
    for (int pass = png_set_interlace_handling(png_); pass > 0; --pass) {
      for (png_uint_32 row = png_get_image_height(png_, info_); row > 0; --row) {
        stop_if_asked();
        png_read_row(png_, nullptr, nullptr);
      }
    }
    png_read_end(png_, info_);
  }

  [[nodiscard]] std::optional<std::string> scene() const {
    png_textp texts = nullptr;
    const int count = png_get_text(png_, info_, &texts, nullptr);
    for (int i = 0; i < count; ++i) {
      if (std::string_view(texts[i].key) == "swingmap") return texts[i].text;
    }
    return std::nullopt;
  }

  bool has_damaged_text_ = false;
  png_structp png_ =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, &has_damaged_text_, on_error, on_warning);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

bool starts_as_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }

std::string scene_in_png(std::istream& file) { return PngTextReader(file).read(); }

}  // namespace swingmap
