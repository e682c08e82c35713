#include "core/output/formats/tiff.hpp"

#include <tiffio.h>

#include "core/base/error.hpp"
#include "core/base/toml_text.hpp"

namespace swingmap {
namespace {

using Tiff = std::unique_ptr<TIFF, void (*)(TIFF*)>;

/// Up to this size it is a classic TIFF in strips, since ffmpeg reads neither BigTIFF nor tiles.
constexpr int most_pixels_in_strips = 8192;

/// libtiff would print its complaints; its return values say enough.
Tiff open_quietly(const std::filesystem::path& path, const char* mode, tmsize_t most_bytes) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  const TIFFErrorHandlerExtR ignore = [](TIFF*, void*, const char*, const char*, va_list) {
    return 1;
  };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), ignore, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore, nullptr);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), most_bytes);
  return {TIFFOpenExt(path.string().c_str(), mode, options.get()), TIFFClose};
}

class TiffWriter final : public PictureWriter {
 public:
  TiffWriter(OutputFile& file, glm::ivec2 size, const std::string& scene, double dpi)
      : file_(file),
        is_poster_(std::max(size.x, size.y) > most_pixels_in_strips),
        strips_(size.x),
        tiff_(open_quietly(file.working_path(), is_poster_ ? "w8" : "w", 0)) {
    if (!tiff_) file_.fail();
    for (const auto& [tag, value] : std::initializer_list<std::pair<ttag_t, int>>{
             {TIFFTAG_IMAGEWIDTH, size.x},
             {TIFFTAG_IMAGELENGTH, size.y},
             {is_poster_ ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, tile_side},
             {TIFFTAG_SAMPLESPERPIXEL, 3},
             {TIFFTAG_BITSPERSAMPLE, 8},
             {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
             {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
             {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
             {TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL},
             {TIFFTAG_ZIPQUALITY, 3}}) {
      TIFFSetField(tiff_.get(), tag, value);
    }
    if (is_poster_) TIFFSetField(tiff_.get(), TIFFTAG_TILEWIDTH, tile_side);
    TIFFSetField(tiff_.get(), TIFFTAG_IMAGEDESCRIPTION, scene.c_str());
    if (dpi == 0) return;
    TIFFSetField(tiff_.get(), TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    TIFFSetField(tiff_.get(), TIFFTAG_XRESOLUTION, dpi);
    TIFFSetField(tiff_.get(), TIFFTAG_YRESOLUTION, dpi);
  }

  void put(glm::ivec2 corner, const Image& tile) override {
    stop_if_asked();
    if (!is_poster_) return put_in_strip(corner, tile);
    constexpr std::size_t pitch = std::size_t{3} * tile_side;
    bytes_.assign(pitch * tile_side, 0);
    put_rgb(tile, bytes_.data(), pitch);
    if (TIFFWriteTile(tiff_.get(), bytes_.data(), corner.x, corner.y, 0, 0) < 0) file_.fail();
  }

  void finish() override {
    if (TIFFFlush(tiff_.get()) == 0) file_.fail();
    tiff_.reset();
  }

 private:
  void put_in_strip(glm::ivec2 corner, const Image& tile) {
    strips_.put(corner, tile);
    auto strip = strips_.take(corner.y);
    if (strip && TIFFWriteEncodedStrip(tiff_.get(), corner.y / tile_side, strip->data(),
                                       std::ssize(*strip)) < 0)
      file_.fail();
  }

  OutputFile& file_;
  bool is_poster_;
  Strips strips_;
  Tiff tiff_;
  std::vector<unsigned char> bytes_;
};

}  // namespace

std::unique_ptr<PictureWriter> tiff_writer(OutputFile& file, glm::ivec2 size,
                                           const std::string& scene, double dpi) {
  return std::make_unique<TiffWriter>(file, size, scene, dpi);
}

bool is_tiff_name(const std::filesystem::path& path) {
  return extension_of(path) == ".tif" || extension_of(path) == ".tiff";
}

bool starts_as_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::string_view magic = bytes.substr(0, 4);
  return magic == "II+\0"sv || magic == "II*\0"sv || magic == "MM\0+"sv || magic == "MM\0*"sv;
}

std::string description_in_tiff(const std::filesystem::path& path) {
  // Unmapped, and with no table of tiles, so that a poster opens in little memory.
  const Tiff tiff = open_quietly(path, "rmO", 16 * TomlText::most_bytes);
  if (!tiff) throw InputError("the TIFF is cut short or damaged. Copy or export it again.");
  const char* description = "";
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, &description);
  return description;
}

}  // namespace swingmap
