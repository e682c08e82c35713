#include "app/session/exporter.hpp"

#include <fmt/ranges.h>

#include <glm/common.hpp>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/studies/spread.hpp"
#include "core/output/export/camera.hpp"
#include "core/output/export/estimate.hpp"
#include "core/output/export/export_map.hpp"
#include "core/output/export/export_movie.hpp"
#include "core/output/export/thumbnail.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/movie/between.hpp"
#include "core/output/work/facts.hpp"
#include "core/output/work/keeping.hpp"
#include "core/scene/needs.hpp"

namespace swingmap {
namespace fs = std::filesystem;
namespace {

constexpr double draft_pixels = 16'000;
constexpr double draft_fps = 8;
constexpr long most_draft_frames = 120;

}  // namespace

// A keyframe has its own step; a lone scene takes the window's.
std::vector<Scene> ExportOrder::stepped() const {
  return scenes.size() == 1 ? std::vector{stepped_like(scenes.front(), stepping)} : scenes;
}

std::string ExportOrder::work_name() const {
  std::string job = fmt::format("{} {}", frames, follows_detail);
  if (timing != MovieTiming())
    job += fmt::format(" {} {}", timing.eases, fmt::join(timing.places, ","));
  if (frames > 0) {
    for (Scene scene : stepped()) {
      // The name is how a stored folder is found, so this spelling of the scene must never change.
      if (scene.integrator == nullptr) scene.integrator = &integrators::rk4;
      scene.fade_cells = Scene().fade_cells;
      scene.twin.reset();
      scene.orbits.clear();
      std::string text = to_toml(scene);
      job += text.replace(text.find("version = "), 11,
                          scene.model->has.text == nullptr ? "version = 1" : "version = 2");
    }
  } else {
    for (const auto& [name, value] :
         simulation_facts(sampling_for(Plan(stepped().front()), "poster" + extension)))
      job += name + value;
  }
  return "swingmap-work-" + checksum_text(job);
}

fs::path ExportOrder::work_folder_in(const fs::path& folder) const {
  // Work that was begun with no shortcuts serves as well.
  ExportOrder exact = *this;
  for (Scene& scene : exact.scenes) scene.exact = true;
  std::error_code unreadable;
  return folder / (fs::exists(folder / exact.work_name(), unreadable) ? exact : *this).work_name();
}

Storyboard ExportOrder::board_of(std::vector<Scene> keyframes, long count, const Progress& progress,
                                 const std::filesystem::path& work) const {
  Storyboard board(std::move(keyframes), count, timing);
  if (follows_detail) board.follow_detail(progress);
  if (!predates_probes(work)) board.fit_colours();
  return board;
}

void Draft::make(const ExportOrder& order, double seconds) {
  discard();
  clock.set_end(seconds);
  const long count =
      std::min({order.frames, most_draft_frames, std::lround(seconds * draft_fps) + 2});
  queue_.submit([this, order, count](const Progress& progress) {
    std::vector<Scene> scenes = order.stepped();
    const glm::dvec2 size = as_vector(scenes.front().size);
    const glm::ivec2 pixels(
        glm::ceil(size * std::min(1.0, std::sqrt(draft_pixels / (size.x * size.y)))));
    for (Scene& scene : scenes) scene = shrunk(scene, pixels);
    const Storyboard board = order.board_of(scenes, count, stage_of(progress, 0, 0));
    CpuEngine engine;
    Camera camera(board, engine, nullptr);
    std::vector<std::shared_ptr<const Image>> frames;
    for (long i = 0; i < count; ++i) {
      const double done = static_cast<double>(i) / static_cast<double>(count);
      frames.push_back(
          std::make_shared<const Image>(camera.shoot(i, stage_of(progress, done, done))));
    }
    return [this, frames] {
      frames_ = frames;
      clock.restart();
    };
  });
}

void Draft::discard() {
  queue_.cancel();
  frames_.clear();
  clock.pause();
}

void Draft::update(double seconds) {
  queue_.deliver();
  clock.tick(seconds, never, never);
}

std::shared_ptr<const Image> Draft::frame() const {
  if (frames_.empty()) return nullptr;
  return frames_.at(
      std::lround(clock.time() / clock.end() * static_cast<double>(frames_.size() - 1)));
}

Exporter::Exporter(const Host& host, Notices& notices, Snapshots& snapshots, Memory& memory)
    : draft(host, notices),
      notices_(notices),
      snapshots_(snapshots),
      memory_(memory),
      kept_(load_keyframes(memory)),
      estimates_(host, notices, host.gl_for_a_thread()),
      exports_(host, notices, host.gl_for_a_thread()) {
  keyframes = kept_.keyframes;
  movie_size = kept_.size;
  eases = kept_.eases;
  if (keyframes.empty()) return;
  subject = Subject::keyframes;
  seconds = Number(keyframes.back().at.value_or(seconds.value()));
}

std::vector<double> Exporter::key_times() const {
  std::vector<double> times(keyframes.size());
  for (std::size_t known = 0, next = 1; next < times.size(); ++next) {
    const bool is_last = next + 1 == times.size();
    if (!is_last && !keyframes[next].at) continue;
    const double time = is_last ? seconds.value() : *keyframes[next].at;
    for (std::size_t i = known + 1; i <= next; ++i)
      times[i] = std::lerp(times[known], time,
                           static_cast<double>(i - known) / static_cast<double>(next - known));
    known = next;
  }
  return times;
}

void Exporter::open(LiveMap& map) {
  is_open = true;
  map.playback.pause();
}

Scene Exporter::scene(const LiveMap& map) const {
  const auto smoothed = [&](Scene scene) {
    const bool is_array = subject == Subject::poster && poster_extension == ".npy";
    if (!is_array && needs::supersample(scene).empty() && !map.is_stirred())
      scene.supersample = smoothing.value_or(std::max(2, scene.supersample));
    return scene;
  };
  if (subject == Subject::poster) return smoothed(picture_scene(map, poster_size, crop));
  // An odd height would be padded with a black row.
  const glm::dvec2 area = map.navigator.area();
  const double rows = (movie_size.x > 0 ? movie_size.x : area.x) * area.y / area.x;
  Scene framed = picture_scene(
      map, {movie_size.x, movie_size.y > 0 ? movie_size.y : 2 * std::lround(rows / 2)}, crop);
  if (subject == Subject::unfolding && framed.time.value() == 0)
    framed.time = Number(framed.last_time());
  return smoothed(framed);
}

void Exporter::add_keyframe(const LiveMap& map) {
  subject = Subject::keyframes;
  // The last one's time is the movie's length, which the new one takes over.
  if (!keyframes.empty()) keyframes.back().at.reset();
  keyframes.push_back({map.as_it_stands(), scene(map)});
  if (!is_open)
    notices_.say(
        fmt::format("Keyframe {} is set. X opens the movie's settings.", keyframes.size()));
}

ExportOrder Exporter::order_for(const LiveMap& map) const {
  if (map.is_touched()) {
    throw InputError(
        "A stirred or plucked field can't be computed again. Restart it, or press S to save it as "
        "it stands.");
  }
  const Scene look = scene(map);
  if (subject == Subject::poster) return {{look}, map.plan().stepping(), 0, poster_extension};
  ExportOrder order{{look},
                    map.plan().stepping(),
                    frames_in(seconds.value(), fps.value()),
                    movie_extension,
                    follows_detail && subject != Subject::unfolding,
                    {{}, eases}};
  if (subject == Subject::sweep) {
    const std::string sweep = fmt::format("{}={}:{}", sweep_name, sweep_ends[0], sweep_ends[1]);
    order.scenes = swept(look, {&sweep, 1});
  } else if (subject == Subject::keyframes) {
    if (keyframes.size() < 2)
      throw InputError("Go to each view and time in turn, and add it as a keyframe.");
    if (std::any_of(keyframes.begin() + 1, keyframes.end() - 1,
                    [](const Keyframe& key) { return key.at.has_value(); }))
      order.timing = MovieTiming::at_times(key_times(), eases);
    order.scenes.clear();
    for (const Keyframe& keyframe : keyframes) {
      if (keyframe.framed.model != look.model || keyframe.framed.axes != look.axes)
        throw InputError("A keyframe shows another model or other axes. Go to it, or remove it.");
      order.scenes.push_back(posed(look, keyframe.framed));
    }
  }
  return order;
}

void Exporter::update(const LiveMap& map, double elapsed) {
  if (!keyframes.empty()) keyframes.back().at = seconds.value();
  if (keyframes != kept_.keyframes || movie_size != kept_.size || eases != kept_.eases)
    save_keyframes(memory_, kept_ = {keyframes, movie_size, eases});
  draft.update(elapsed);
  exports_.deliver();
  estimates_.deliver();
  std::optional<ExportOrder> order;
  try {
    if (is_open) order = order_for(map);
  } catch (const InputError& error) {
    problem_ = error.what();
  }
  if (order == order_) return;
  estimates_.cancel();
  estimate_.reset();
  draft.discard();
  order_ = order;
  if (!order) return;
  problem_.clear();
  estimates_.submit(
      [this, job = *order](EnginePool& engines, const Progress& progress) -> TaskQueue::Delivery {
        try {
          const std::vector<Scene> scenes = job.stepped();
          if (job.frames == 0) sampling_for(Plan(scenes.front()), "poster" + job.extension);
          const double time =
              job.frames == 0
                  ? picture_seconds(Plan(scenes.front()), engines, progress)
                  : movie_seconds(Storyboard(scenes, job.frames, job.timing), engines, progress);
          return [this, time] { estimate_ = time; };
        } catch (const std::runtime_error& error) {
          return [this, message = std::string(error.what())] { problem_ = message; };
        }
      });
}

void Exporter::start() {
  if (!order_ || is_exporting()) return;
  estimates_.cancel();
  since_start_.lap();
  const bool is_numbered = order_->frames > 0 && order_->extension == ".png";
  exports_.submit([this, job = *order_,
                   wanted = snapshots_.stamped_path(is_numbered ? "-frames" : order_->extension),
                   is_numbered, keeps = keeps_work,
                   rate = fps.value()](EnginePool& engines, const Progress& progress) {
    std::vector<Scene> scenes = job.stepped();
    const fs::path path = unused_path(wanted);
    Keeping keeping{keeps ? job.work_folder_in(path.parent_path()) : ""};
    for (Scene& scene : scenes) go_on_as_begun(scene, keeping.folder);
    std::string seams;
    keeping.seams.warn = [&](const std::string& warning) { seams = warning; };
    try {
      if (job.frames == 0) {
        const Plan plan(job.extension == ".npy" ? scenes.front() : with_spread(scenes.front()));
        export_map(plan, engines, path, progress, keeping);
        if (job.extension == ".npy") write_scene_beside(path, plan);
      } else {
        const double looking = job.follows_detail ? 0.05 : 0;
        const Storyboard board =
            job.board_of(scenes, job.frames, stage_of(progress, 0, looking), keeping.folder);
        if (is_numbered) fs::create_directory(path);
        export_movie(board, rate, engines, is_numbered ? path / "frame.png" : path,
                     stage_of(progress, looking, 1), keeping);
      }
    } catch (const UnlikeMachine& error) {
      throw InputError(
          "{} Export with the same engine on a like machine, or delete that folder to start "
          "afresh.",
          error.what());
    }
    return [this, path, seams] {
      snapshots_.note_saved(path);
      notices_.error(seams);
    };
  });
}

std::string Exporter::save_as_command() {
  const ExportOrder& order = order_.value();
  // Every name here is ours, so none needs quoting.
  std::string command = "swingmap render";
  const std::vector<Scene> scenes = order.stepped();
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    const fs::path path = unused_path(snapshots_.stamped_path(fmt::format("-{}.toml", i + 1)));
    write_file(path, to_toml(Plan(scenes[i])));
    command += (i > 0 ? " --to " : " ") + path.filename().string();
  }
  if (order.frames > 0)
    command += fmt::format(" --fps {} --duration {}", fps.value(), seconds.value());
  if (order.timing.eases) command += " --ease";
  if (!order.timing.places.empty())
    command += fmt::format(" --key-times {}", fmt::join(key_times(), ","));
  if (order.follows_detail) command += " --until-detail";
  return command + fmt::format(" --work {} -o {}", order.work_name(),
                               snapshots_.stamped_path(order.extension).filename().string());
}

}  // namespace swingmap
