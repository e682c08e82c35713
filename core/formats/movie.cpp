#include "core/formats/movie.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not in every unistd.h

namespace swingmap {
namespace {

struct Container {
  std::string_view extension;
  std::string_view options;
};

// Ordinary players want 4:2:0 colour, and that wants even sizes.
#define SWINGMAP_VIDEO                                                               \
  "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p " \
  "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
constexpr std::array<Container, 4> containers{{
    {".mp4", SWINGMAP_VIDEO "-c:v libx264 -crf 17 -movflags +faststart -f mp4"},
    {".webm", SWINGMAP_VIDEO "-c:v libvpx-vp9 -crf 26 -b:v 0 -cpu-used 4 -row-mt 1 -f webm"},
    {".avi", "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuvj420p -c:v mjpeg -q:v 2 -f avi"},
    // A palette for each frame, since one for all would keep every frame in memory.
    {".gif", "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1 -f gif"},
}};
#undef SWINGMAP_VIDEO

const Container* container_for(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  const auto* const found =
      std::find_if(containers.begin(), containers.end(),
                   [&](const Container& one) { return one.extension == extension; });
  return found != containers.end() ? found : nullptr;
}

/// Starts a program with no shell. It gets its own process group, so that Ctrl-C reaches only us.
int spawn(std::vector<std::string> words, int input, int errors, pid_t& process) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawnp(&process, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

bool is_movie_name(const std::filesystem::path& path) { return container_for(path) != nullptr; }

MovieWriter::MovieWriter(const std::filesystem::path& path, int width, int height,
                         double frames_a_second)
    : output_(path) {
  // Unlike a pipe, a socket can be written to with no SIGPIPE if ffmpeg has died.
  std::array<int, 2> ends{};
  if (!complaints_ || socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw Failure("can't start ffmpeg: {}.", std::generic_category().message(errno));
  }
  frames_.reset(fdopen(ends[0], "wb"));
  const File theirs(fdopen(ends[1], "rb"), std::fclose);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);

  std::vector<std::string> words =
      split(fmt::format("ffmpeg -v error -y -f rawvideo -pix_fmt rgb0 -s {}x{} -r {} -i pipe:0 "
                        "-fflags +bitexact {}",
                        width, height, frames_a_second, container_for(path)->options),
            " ");
  // With the prefix, no name can pass for an option or a protocol.
  words.push_back("file:" + output_.working_path().string());
  if (const int error = spawn(std::move(words), ends[1], fileno(complaints_.get()), ffmpeg_)) {
    ffmpeg_ = 0;
    throw Failure(
        "movies need the ffmpeg program, which can't be started: {}. Install it; on Debian, apt "
        "install ffmpeg.",
        std::generic_category().message(error));
  }
}

MovieWriter::~MovieWriter() {
  if (ffmpeg_ != 0) kill(ffmpeg_, SIGKILL);
  finish();
}

bool MovieWriter::finish() {
  frames_.reset();
  const pid_t process = std::exchange(ffmpeg_, 0);
  int status = -1;
  while (process != 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

void MovieWriter::fail() {
  finish();
  std::array<char, 400> line{};
  std::rewind(complaints_.get());
  const bool complained = std::fgets(line.data(), line.size(), complaints_.get()) != nullptr;
  throw Failure(
      "ffmpeg stopped, and no movie was written: {}. Check the free space, or try another kind of "
      "movie.",
      complained ? trimmed(line.data()) : "it gave no reason");
}

void MovieWriter::add(const Image& frame) {
  std::span<const std::byte> rest = std::as_bytes(std::span(frame.pixels));
  while (!rest.empty()) {
    const ssize_t sent = send(fileno(frames_.get()), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) fail();
    if (sent > 0) rest = rest.subspan(static_cast<std::size_t>(sent));
  }
}

void MovieWriter::commit() {
  if (!finish()) fail();
  output_.commit();
}

}  // namespace swingmap
