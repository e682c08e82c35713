#pragma once

#include <memory>

#include "core/base/files.hpp"
#include "core/scene/look/rgba.hpp"

struct GifFileType;

namespace swingmap {

/// A GIF that plays for ever. Each frame has 256 colours of its own, since one palette for all
/// would keep every frame in memory.
class GifWriter {
 public:
  GifWriter(OutputFile& output, int width, int height, double frames_a_second);

  void add(const Image& frame);
  void finish();

 private:
  OutputFile& output_;
  double hundredths_a_frame_;
  double frames_ = 0;
  std::string bytes_;  ///< Not yet written. An exception must not pass through giflib.
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
};

}  // namespace swingmap
