#include "core/output/formats/movie.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <system_error>
#include <thread>
#include <utility>
// Boost 1.86 moved this interface, and 1.74 needs the headers above to come first.
#if __has_include(<boost/process/v1/child.hpp>)
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/group.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/pipe.hpp>
#include <boost/process/v1/search_path.hpp>
#else
#if defined(_WIN32) && !defined(__kernel_entry)
#define __kernel_entry  // It expects this of Microsoft's headers.
#endif
#include <boost/process.hpp>
#ifdef _WIN32
#include <boost/process/windows.hpp>
#endif
#endif

#include "core/base/error.hpp"
#include "core/base/progress.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

namespace process = boost::process;

/// H.264's highest level goes no further.
constexpr int most_pixels_in_a_frame = 8192;

constexpr int killed_outright = 9;  ///< The signal with which a system frees memory.

struct Container {
  std::string_view extension;
  std::string_view options;
};

// Ordinary players want 4:2:0 colour, and that wants even sizes. From version 7, ffmpeg takes the
// colour tags from the frames and not from its options, so they are set on both.
#define SWINGMAP_VIDEO                                                                \
  "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,"    \
  "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 " \
  "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
constexpr std::array<Container, 3> containers{{
    {".mp4", SWINGMAP_VIDEO "-c:v libx264 -crf 17 -movflags +faststart -f mp4"},
    {".webm", SWINGMAP_VIDEO "-c:v libvpx-vp9 -crf 26 -b:v 0 -cpu-used 4 -row-mt 1 -f webm"},
    {".avi", "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuvj420p -c:v mjpeg -q:v 2 -f avi"},
}};
#undef SWINGMAP_VIDEO

const Container* container_for(const std::filesystem::path& path) {
  const auto* const found =
      std::ranges::find(containers, extension_of(path), &Container::extension);
  return found != containers.end() ? found : nullptr;
}

std::string_view ffmpeg_remedy(std::string_view said, bool was_killed) {
  const auto mentions = [&](std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(
        phrases, [&](std::string_view one) { return said.find(one) != std::string_view::npos; });
  };
  if (mentions({"Unknown encoder", "Encoder not found", "Unrecognized option", "No such filter"}))
    return "This ffmpeg was built without something that this kind of movie needs. Install a full "
           "build, or choose another kind, such as .avi.";
  if (mentions({"No space left", "File too large", "quota exceeded"}))
    return "Free some space, or choose another disk.";
  if (was_killed || mentions({"Cannot allocate memory", "malloc"}))
    return "It may have run out of memory. Lower the size.";
  return "Try another kind of movie, or numbered PNGs.";
}

}  // namespace

bool is_movie_name(const std::filesystem::path& path) {
  return container_for(path) != nullptr || extension_of(path) == ".gif";
}

long frames_in(double seconds, double fps) {
  const double frames = std::max(1.0, std::round(seconds * fps));
  if (frames <= most_frames) return static_cast<long>(frames);
  throw InputError(
      "the movie would have {:.3g} frames, and the limit is {}. Lower the duration or the frames a "
      "second.",
      frames, most_frames);
}

struct MovieWriter::Ffmpeg {
  File complaints = temporary_file();
  process::pipe frames;
  process::group group;  ///< Its own, so that Ctrl-C reaches only us.
  process::child child;

  /// Ends the input and waits. Says whether ffmpeg succeeded.
  bool finish(bool may_stop = false) {
    frames.close();
    std::error_code error;
    // An encoder may have many frames still to do.
    for (; may_stop && child.running(error);
         std::this_thread::sleep_for(std::chrono::milliseconds(5)))
      stop_if_asked();
    child.wait(error);
    return !error && child.native_exit_code() == 0;
  }
};

MovieWriter::MovieWriter(const std::filesystem::path& path, int width, int height,
                         double frames_a_second)
    : output_(path) {
  if (std::max(width, height) > most_pixels_in_a_frame) {
    throw InputError(
        "a movie may be {} pixels across, not {}. Lower the size, or write numbered PNGs.",
        most_pixels_in_a_frame, std::max(width, height));
  }
  if (extension_of(path) == ".gif" && frames_a_second > most_gif_fps) {
    throw InputError(
        "a GIF counts time in hundredths of a second, so it can't have {:g} frames a second. Give "
        "{:g} or fewer, or write an .mp4.",
        frames_a_second, most_gif_fps);
  }
  if (extension_of(path) == ".gif") {
    gif_.emplace(output_, width, height, frames_a_second);
    return;
  }
  ffmpeg_ = std::make_unique<Ffmpeg>();
  // Without -xerror it reports success after failing to write the end of a file.
  std::vector<std::string> words =
      split(fmt::format("-v error -xerror -y -f rawvideo -pix_fmt rgb0 -s {}x{} -r {} -i pipe:0 "
                        "-fflags +bitexact {}",
                        width, height, frames_a_second, container_for(path)->options),
            " ");
  // With the prefix, no name can pass for an option or a protocol.
  words.push_back("file:" + output_.working_path().string());
  const auto program = process::search_path("ffmpeg");
  std::error_code error = std::make_error_code(std::errc::no_such_file_or_directory);
  if (!ffmpeg_->complaints)
    throw Failure("can't make a temporary file for ffmpeg's messages. Free some space.");
  if (!program.empty()) {
    error.clear();
    ffmpeg_->child =
        process::child(program, process::args(words), (process::std_in < ffmpeg_->frames),
                       (process::std_err > ffmpeg_->complaints.get()), ffmpeg_->group,
#ifdef _WIN32
                       process::windows::create_no_window,
#endif
                       error);
  }
  if (!error) return;
  throw Failure(
      "{} movies need the ffmpeg program, which can't be started: {}. Install it, as by apt "
      "install ffmpeg, brew install ffmpeg or winget install ffmpeg. A .gif or numbered .png "
      "pictures need nothing more.",
      extension_of(path), error.message());
}

MovieWriter::~MovieWriter() {
  if (!ffmpeg_) return;
  // It must be gone before its file is removed, or it might make the file again.
  std::error_code gone;
  if (ffmpeg_->child.running(gone)) ffmpeg_->group.terminate(gone);
  ffmpeg_->finish();
  ffmpeg_->group.detach();
}

void MovieWriter::fail() {
  ffmpeg_->finish();
  std::string said(2000, '\0');
  std::rewind(ffmpeg_->complaints.get());
  said.resize(std::fread(said.data(), 1, said.size(), ffmpeg_->complaints.get()));
  const std::string reason = split(said, "\n").front().substr(0, 400);
  const bool was_killed = said.empty() && ffmpeg_->child.exit_code() == killed_outright;
  throw Failure("ffmpeg stopped, and no movie was written: {}{} {}",
                reason.empty() ? "it gave no reason" : reason, reason.ends_with('.') ? "" : ".",
                ffmpeg_remedy(said, was_killed));
}

void MovieWriter::add(const Image& frame) {
  if (gif_) return gif_->add(frame);
  std::string_view rest(reinterpret_cast<const char*>(frame.pixels.data()),
                        frame.pixels.size() * sizeof(Rgba));
  try {
    for (constexpr std::size_t a_piece = 1 << 20; !rest.empty(); stop_if_asked())
      rest.remove_prefix(
          ffmpeg_->frames.write(rest.data(), static_cast<int>(std::min(rest.size(), a_piece))));
  } catch (const process::process_error&) {
    fail();
  }
}

void MovieWriter::commit() {
  if (gif_) gif_->finish();
  if (ffmpeg_ && !ffmpeg_->finish(true)) fail();
  output_.commit();
}

}  // namespace swingmap
