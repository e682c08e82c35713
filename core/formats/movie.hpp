#pragma once

#include <sys/types.h>

#include <filesystem>

#include "core/base/files.hpp"
#include "core/colour/rgba.hpp"

namespace swingmap {

bool is_movie_name(const std::filesystem::path& path);

/// Sends frames of one size to the ffmpeg program. The file appears whole or not at all. Trouble,
/// a missing ffmpeg included, is a Failure that says what to do.
class MovieWriter {
 public:
  /// The name must be a movie's.
  MovieWriter(const std::filesystem::path& path, int width, int height, double frames_a_second);
  ~MovieWriter();
  MovieWriter(const MovieWriter&) = delete;
  MovieWriter& operator=(const MovieWriter&) = delete;

  void add(const Image& frame);
  void commit();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  /// Ends the input and waits. Says whether ffmpeg succeeded.
  bool finish();
  [[noreturn]] void fail();

  OutputFile output_;
  File complaints_{std::tmpfile(), std::fclose};
  File frames_{nullptr, std::fclose};
  pid_t ffmpeg_ = 0;
};

}  // namespace swingmap
