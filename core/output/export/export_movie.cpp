#include "core/output/export/export_movie.hpp"

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/output/export/camera.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/formats/movie.hpp"
#include "core/output/formats/png.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/work/facts.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view frame_kind = "frame";
/// Colouring and encoding a pixel takes about as long as this many steps.
constexpr double steps_a_pixel = 40;

Facts movie_facts(const Storyboard& board) {
  Facts facts{{"frames", std::to_string(board.frames())}};
  if (!board.keys().front().scene.exact) facts[shortcuts_fact] = "taken";
  if (board.timing().eases)
    facts["eases at"] = fmt::format("{}", fmt::join(board.timing().places, ","));
  for (int number = 1; const Storyboard::Key& key : board.keys()) {
    Facts own = simulation_facts(sampling_of(Plan(key.scene)));
    for (const auto& [name, value] : picture_facts(key.scene)) own["picture " + name] = value;
    own["place"] = fmt::format("{}", key.place);
    for (const auto& [name, value] : own)
      facts[fmt::format("keyframe {} {}", number, name)] = value;
    ++number;
  }
  return facts;
}

/// Releases round the soft edges of miniatures differently, which no eye can see.
bool look_the_same(const Image& a, const Image& b, bool has_soft_edges) {
  const int most = has_soft_edges ? 3 : 0;
  return std::ranges::equal(a.pixels, b.pixels, [&](Rgba x, Rgba y) {
    return std::max({std::abs(x.r - y.r), std::abs(x.g - y.g), std::abs(x.b - y.b)}) <= most;
  });
}

/// Takes each frame from the work folder, if there is one and it is there, or else from the camera.
struct FrameSource {
  const Storyboard& board;
  glm::ivec2 pixels;
  Engine& engine;
  WorkFolder* work;
  Camera camera{board, engine, work};
  Tally tally = {};

  [[nodiscard]] std::optional<Image> fetch(long frame) const {
    Image image(pixels.x, pixels.y);
    if (!work->fetch(frame_kind, frame, image.pixels)) return std::nullopt;
    return image;
  }

  Image frame_at(long frame, const Progress& progress) {
    const auto shoot = [&] {
      return blaming(fmt::format("frame {}", frame + 1),
                     [&] { return camera.shoot(frame, progress); });
    };
    ++tally.parts;
    if (work == nullptr) return shoot();
    if (std::optional<Image> kept = fetch(frame)) {
      ++tally.kept;
      return std::move(*kept);
    }
    work->admit(frame_kind, [&](long number) -> std::optional<bool> {
      const std::optional<Image> kept = fetch(number);
      if (!kept) return std::nullopt;
      return look_the_same(Camera(board, engine, nullptr).shoot(number, stage_of(progress, 0, 0)),
                           *kept, has_miniatures(board.scene_at(number)));
    });
    Image image = shoot();
    work->keep(frame_kind, frame, image.pixels);
    camera.mark(frame);
    return image;
  }
};

/// The share of the shard's work that is done before each frame, and then 1.
std::vector<double> shares_before(const Storyboard& board, Shard shard,
                                  const std::vector<long>& kept) {
  std::vector<double> shares{0};
  for (long frame = 0; frame < board.frames(); ++frame) {
    const double steps = std::ranges::binary_search(kept, frame) ? 0 : board.steps_for(frame);
    shares.push_back(shares.back() + (shard.owns(frame) ? steps + steps_a_pixel : 0));
  }
  const double total = std::max(shares.back(), 1.0);
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace

Workload workload_of(const Storyboard& board) {
  const auto cells =
      static_cast<double>(sampling_of(board.hardest_plan()).plan.computed_area().count());
  Workload job{0, cells * static_cast<double>(board.frames())};
  for (long frame = 0; frame < board.frames(); ++frame) job.steps += cells * board.steps_for(frame);
  return job;
}

fs::path numbered_path(const fs::path& pattern, long frame, long frames) {
  const std::string stem = pattern.stem().string();
  std::string numbered = fmt::format("{}-{:0{}}", stem, frame + 1,
                                     std::max<std::size_t>(4, std::to_string(frames).size()));
  // The first %d, or %01d to %09d, takes the number in its place.
  for (std::size_t first = stem.size(), width = 0; width <= 9; ++width) {
    const std::string field = width == 0 ? "%d" : fmt::format("%0{}d", width);
    if (stem.find(field) >= first) continue;
    first = stem.find(field);
    numbered =
        std::string(stem).replace(first, field.size(), fmt::format("{:0{}}", frame + 1, width));
  }
  return pattern.parent_path() / (numbered + pattern.extension().string());
}

Exported export_movie(const Storyboard& board, double fps, EnginePool& engines,
                      const fs::path& path, const Progress& progress, const Keeping& keeping) {
  if (!is_movie_name(path) && extension_of(path) != ".png") {
    throw InputError(
        "can't write a movie as {}. End the name with .mp4, .webm, .gif or .avi, or .png for "
        "numbered pictures.",
        in_quotes(path.filename().string()));
  }
  for (long frame = 0; !is_movie_name(path) && frame < board.frames(); ++frame)
    InputFiles::check_output(numbered_path(path, frame, board.frames()), InputFiles::Kind::data);
  const auto started = fs::file_time_type::clock::now();
  const Plan hardest = board.hardest_plan();
  const glm::ivec2 pixels = pixels_of(hardest.scene, hardest.view);
  check_pixels(pixels, most_pixels_across, "Lower the size or cell size");
  Camera::check_memory(board);
  Engine& engine =
      engine_to_go_on_with(keeping, sampling_of(hardest).plan, workload_of(board), engines);
  remove_leftovers(path);
  std::optional<MovieWriter> movie;
  if (!keeping.shard && is_movie_name(path)) movie.emplace(path, pixels.x, pixels.y, fps);
  std::optional<WorkFolder> work =
      open_work(keeping, hardest, movie_facts(board), engines.offer_of(engine));

  const Shard shard = keeping.shard.value_or(Shard());
  const std::vector<double> shares =
      shares_before(board, shard, work ? work->numbers_of(frame_kind) : std::vector<long>());
  FrameSource source{board, pixels, engine, work ? &*work : nullptr};
  for (long frame = shard.index - 1; frame < board.frames(); frame += shard.count) {
    std::optional<OutputFile> picture;
    if (!keeping.shard && !movie) picture.emplace(numbered_path(path, frame, board.frames()));
    const Image image =
        source.frame_at(frame, stage_of(progress, shares[frame], shares[frame + 1]));
    if (movie) movie->add(image);
    if (picture) write_png(std::move(*picture), image, to_toml(Plan(board.scene_at(frame))));
    progress(shares[frame + 1]);
  }
  if (movie) movie->commit();
  // A killed run's ffmpeg may still have been writing when this one began.
  if (!keeping.shard)
    remove_leftovers(movie ? path : path.parent_path() / "",
                     movie ? fs::file_time_type::clock::now() : started);
  if (work && !keeping.shard) {
    source.camera.drop_marks();
    work->tidy();
  }
  return {source.camera.summary(), source.tally, engine.name()};
}

}  // namespace swingmap
