#pragma once

#include <filesystem>
#include <memory>

#include <optional>
#include "core/base/files.hpp"
#include "core/output/formats/gif.hpp"
#include "core/scene/look/rgba.hpp"

namespace swingmap {

inline constexpr double default_fps = 25;
inline constexpr double most_fps = 240;
inline constexpr double most_gif_fps = 100;
inline constexpr long most_frames = 1'000'000;

bool is_movie_name(const std::filesystem::path& path);
/// At least 1. Throws InputError past most_frames.
long frames_in(double seconds, double fps);

/// Sends frames of one size to a GIF, or to the ffmpeg program. The file appears whole or not at
/// all. Trouble, a missing ffmpeg included, is a Failure that says what to do.
class MovieWriter {
 public:
  /// The name must be a movie's. Throws InputError if the size or the rate is too great.
  MovieWriter(const std::filesystem::path& path, int width, int height, double frames_a_second);
  ~MovieWriter();
  MovieWriter(const MovieWriter&) = delete;
  MovieWriter& operator=(const MovieWriter&) = delete;

  void add(const Image& frame);
  void commit();

 private:
  struct Ffmpeg;

  [[noreturn]] void fail();

  OutputFile output_;
  std::optional<GifWriter> gif_;
  std::unique_ptr<Ffmpeg> ffmpeg_;
};

}  // namespace swingmap
