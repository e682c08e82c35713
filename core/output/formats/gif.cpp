#include "core/output/formats/gif.hpp"

#include <gif_lib.h>

#include <array>
#include <glm/glm.hpp>
#include <utility>

#include "core/base/parallel.hpp"

namespace swingmap {
namespace {

constexpr int gif_colours = 256;
using GifPalette = std::array<GifColorType, gif_colours>;

glm::ivec3 levels_of(Rgba colour) { return {colour.r, colour.g, colour.b}; }
glm::ivec3 levels_of(GifColorType colour) { return {colour.Red, colour.Green, colour.Blue}; }

/// It writes only to memory, so nothing else can go wrong.
void check_gif(int outcome) {
  if (outcome == GIF_ERROR) throw std::bad_alloc();
}

int append_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
  return count;
}

/// giflib groups colours by five bits a channel. Each group's true mean keeps flat areas flat.
GifPalette gif_palette(const Image& frame) {
  std::array<std::vector<GifByteType>, 3> channels;
  for (const Rgba pixel : frame.pixels) {
    for (int i = 0; i < 3; ++i) channels.at(i).push_back(levels_of(pixel)[i]);
  }
  GifPalette palette{};
  std::vector<GifByteType> groups(frame.pixels.size());
  int count = gif_colours;
  check_gif(GifQuantizeBuffer(frame.width, frame.height, &count, channels[0].data(),
                              channels[1].data(), channels[2].data(), groups.data(),
                              palette.data()));
  std::vector<glm::dvec4> sums(gif_colours, glm::dvec4(0));
  for (std::size_t i = 0; i < groups.size(); ++i)
    sums[groups[i]] += glm::dvec4(levels_of(frame.pixels[i]), 1);
  for (std::size_t i = 0; i < palette.size(); ++i) {
    const glm::u8vec3 mean(glm::round(sums[i] / std::max(sums[i].w, 1.0)));
    palette.at(i) = {mean.x, mean.y, mean.z};
  }
  return palette;
}

GifByteType nearest_in(const GifPalette& palette, glm::ivec3 wanted) {
  int best = std::numeric_limits<int>::max();
  for (int i = 0; i < gif_colours; ++i) {
    const glm::ivec3 gap = levels_of(palette[i]) - wanted;
    best = std::min(best, (gap.x * gap.x + gap.y * gap.y + gap.z * gap.z) * gif_colours + i);
  }
  return static_cast<GifByteType>(best % gif_colours);
}

/// Each pixel hands most of its error on, to the right and downward, which hides bands.
std::vector<GifByteType> dithered(const Image& frame, const GifPalette& palette) {
  constexpr int band = 64;  // Rows for one thread.
  std::vector<GifByteType> indices(frame.pixels.size());
  in_parallel((frame.height - 1) / band + 1, 1, [&](std::size_t first, std::size_t end) {
    std::vector<glm::ivec3> errors;  // errors[x] is from the left, and errors[x + 1] from above.
    glm::ivec3 last(-1);
    GifByteType index = 0;
    for (auto y = static_cast<int>(first * band); y < std::min<int>(end * band, frame.height);
         ++y) {
      if (y % band == 0) errors.assign(frame.width + 1, glm::ivec3(0));
      for (int x = 0; x < frame.width; ++x) {
        const glm::ivec3 wanted =
            glm::clamp(levels_of(frame.at(x, y)) + (errors[x] + errors[x + 1]) * 7 / 16, 0, 255);
        if (wanted != std::exchange(last, wanted)) index = nearest_in(palette, wanted);
        errors[x + 1] = wanted - levels_of(palette.at(index));
        indices[static_cast<std::size_t>(y) * frame.width + x] = index;
      }
    }
  });
  return indices;
}

}  // namespace

GifWriter::GifWriter(OutputFile& output, int width, int height, double frames_a_second)
    : output_(output),
      hundredths_a_frame_(100 / frames_a_second),
      gif_(EGifOpen(&bytes_, append_bytes, nullptr),
           [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }) {
  check_gif(gif_ ? GIF_OK : GIF_ERROR);
  EGifSetGifVersion(gif_.get(), true);
  check_gif(EGifPutScreenDesc(gif_.get(), width, height, 8, 0, nullptr));
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  check_gif(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
  check_gif(EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data()));
  check_gif(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
  check_gif(EGifPutExtensionTrailer(gif_.get()));
}

void GifWriter::add(const Image& frame) {
  // Each frame ends at the hundredth of a second that is nearest to its true end.
  const double start = std::round(frames_ * hundredths_a_frame_);
  const double delay = std::min(std::round(++frames_ * hundredths_a_frame_) - start, 65535.0);
  const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, static_cast<int>(delay),
                                    NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> packed{};
  EGifGCBToExtension(&timing, packed.data());
  check_gif(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));

  GifPalette palette = gif_palette(frame);
  std::vector<GifByteType> indices = dithered(frame, palette);
  const ColorMapObject colours{gif_colours, 8, false, palette.data()};
  check_gif(EGifPutImageDesc(gif_.get(), 0, 0, frame.width, frame.height, false, &colours));
  check_gif(EGifPutLine(gif_.get(), indices.data(), static_cast<int>(indices.size())));
  output_.write(std::exchange(bytes_, {}));
}

void GifWriter::finish() {
  gif_.reset();
  output_.write(bytes_);
}

}  // namespace swingmap
