#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/gl/gl_engine.hpp"
#include "app/page/page.hpp"
#include "core/base/error.hpp"
#include "core/base/stopwatch.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/orbits/carrying.hpp"
#include "core/compute/orbits/islands.hpp"
#include "core/compute/orbits/shores.hpp"
#include "core/compute/studies/spread.hpp"
#include "core/output/export/export_movie.hpp"
#include "core/output/export/lettering.hpp"
#include "core/output/formats/html.hpp"
#include "core/output/formats/movie.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/movie/between.hpp"
#include "core/plan/stepping/choice.hpp"

namespace swingmap::commands {
namespace {

bool is_empty_slice(const Plan& plan) {
  if (!plan.scene.energy) return false;
  constexpr int last = 64;
  const Size size = plan.size();
  return std::ranges::none_of(cells_of({last + 1, last + 1}), [&](Cell at) {
    return can_exist(plan.constants_at(
        {at.column * (size.columns - 1) / last, at.row * (size.rows - 1) / last}));
  });
}

void warn_about(const Request& request, const Plan& plan) {
  if (is_empty_slice(plan))
    request.warn("hardly any cell of this view can have so little energy. Raise --energy.");
  if (plan.blocky) {
    request.warn(fmt::format(
        "{} precision can't tell these cells apart. Widen the view{}.",
        precision_names[plan.precision()],
        plan.scene.precision == Precision::automatic ? "" : ", or use --precision auto"));
  }
  if (plan.loses_nudge) {
    request.warn(
        fmt::format("a nudge of {} is lost in rounding at this width and precision. Raise --nudge.",
                    plan.scene.nudge.text()));
  }
  if (plan.kernel.map->has(Part::skip) && plan.scene.skip.value() >= plan.scene.time.value())
    request.warn(
        "the whole run is skipped, so there is no exponent yet. Make --time later than --skip.");
  if (plan.motionless) request.warn("every pendulum hangs at rest. Try --set theta1=120deg.");
}

void warn_about(const Request& request, const MapSummary& summary, const Plan& plan) {
  if (summary.blown_up > 0 && plan.kernel.model->has.resets != nullptr) {
    request.warn(fmt::format("{} starts are NaN, or magenta in a picture. {}", summary.blown_up,
                             plan.kernel.model->why_lost()));
  } else if (summary.blown_up > 0 && plan.kernel.model->may_run_away()) {
    request.warn(fmt::format(
        "{} starts ran away, or came to where the equations have no value; they are NaN, or "
        "magenta in a picture. If the equations don't do that, lower --dt from {}.",
        summary.blown_up, plan.dt.text()));
  } else if (summary.blown_up > 0 && plan.kernel.adapts()) {
    request.warn(
        fmt::format("{} pendulums were given up on, since they needed over {:g} steps for each {} "
                    "s; they are NaN, or magenta in a picture. A lower --dt allows more.",
                    summary.blown_up, attempts_a_tick, plan.dt.text()));
  } else if (summary.blown_up > 0) {
    request.warn(fmt::format(
        "{} pendulums blew up; they are NaN, or magenta in a picture. Lower --dt from {}{}.",
        summary.blown_up, plan.dt.text(),
        can_adapt(plan.scene, plan.precision()) ? ", or use --integrator adaptive" : ""));
  }
  if (summary.doubtful)
    request.warn(
        "this deep map failed its full-precision check, and may be wrong. Move or widen the view.");
}

void warn_of_idle(const Request& request, std::span<const Scene> scenes, bool moves) {
  Reader reader{"on an array of numbers", Reader::every_topic()};
  if (request.wants(".npy")) {
    for (const Topic topic : {Topic::look, Topic::unit, Topic::paper, Topic::label})
      reader.topics.erase(topic);
    if (scenes.front().volume || scenes.front().model->is_drawn()) reader.topics.erase(Topic::size);
  } else if (is_movie_name(request.output) || request.wants(".jpg") || request.wants(".jpeg")) {
    reader.where = "on a file that carries no scene";
    reader.topics.erase(Topic::label);
  }
  if (moves && reader.topics.contains(Topic::label)) reader.where = "on a movie's frames";
  if (moves) reader.topics.erase(Topic::paper);
  request.warn_of_idle(scenes, reader);
  if (!moves && request.has("ease")) request.warn("--ease does nothing on a still picture.");
  if (!moves && request.has("key-times"))
    request.warn("--key-times does nothing on a still picture.");
  if (moves && request.has("with-scene")) request.warn("--with-scene does nothing on a movie.");
  if (request.has("allow-seams") && !request.has("work"))
    request.warn("--allow-seams does nothing without --work.");
  if (request.has("device") && scenes.front().engine == EngineChoice::cpu)
    request.warn("--device does nothing with the cpu engine.");
}

Keeping keeping_of(const Request& request) {
  if (request.has("work") && request.text("work").empty())
    throw InputError("--work: name a folder.");
  Keeping keeping{request.text("work")};
  if (request.has("shard"))
    blaming("--shard", [&] { keeping.shard = Shard::parse(request.text("shard")); });
  keeping.seams.allows_unlike_machine = request.has("allow-seams");
  return keeping;
}

/// Runs an export of `plan`, or of frames like it, and says how it went.
void run(const Request& request, const Plan& plan, const std::string& what, const char* parts,
         const std::function<Exported(EnginePool&, const Progress&, const Keeping&)>& work) {
  Keeping keeping = keeping_of(request);

  warn_about(request, plan);
  const bool may_use_gl = plan.scene.engine != EngineChoice::cpu;
  EnginePool engines(may_use_gl ? request.gl_opener() : gl::offer_headless_engines);
  const Stopwatch stopwatch;
  Exported exported;
  try {
    keeping.seams.warn = [&](const std::string& warning) { request.warn(warning); };
    exported = work(engines, request.progress("Rendering"), keeping);
  } catch (const UnlikeMachine& error) {
    throw InputError(
        "{} Use the same engine on a like machine, or another work folder, or add --allow-seams.",
        error.what());
  } catch (const Cancelled&) {
    if (!request.has("work")) throw;
    throw Failure(
        "interrupted. The finished {} are in {}, and the same command goes on from there.", parts,
        request.text("work"));
  }
  if (!engines.remark().empty()) request.tell(fmt::format("swingmap: {}", engines.remark()));
  if (request.has("device") && may_use_gl && exported.engine == CpuEngine().name())
    request.warn("--device had no effect, since the auto engine chose the CPU. Add --engine gl.");
  warn_about(request, exported.summary, plan);
  if (request.quiet) return;
  if (exported.summary.before_hand_over && !plan.scene.map->has_event()) {
    request.note("these pendulums have not parted yet. --until-detail finds when they do.");
  }
  const std::string tally = request.has("work")
                                ? fmt::format("; {} of {} {} were done before", exported.tally.kept,
                                              exported.tally.parts, parts)
                                : "";
  request.tell(fmt::format(
      "{}: {}; {}, {} precision, {}; {:.3g} steps in {:.2f} s{}",
      request.has("shard")
          ? fmt::format("Shard {} is in {}", request.text("shard"), request.text("work"))
          : "Wrote " + request.output,
      what, exported.engine, precision_names[plan.precision()],
      plan.kernel.integrator == &integrators::rk4 || plan.scene.names_fixed_steps()
          ? "dt " + plan.dt.text()
          : plan.method_text(),
      exported.summary.steps, stopwatch.seconds(), tally));
}

std::string size_text(const Plan& plan) {
  if (plan.scene.volume) return fmt::format("{0}x{0}x{0}", *plan.scene.volume);
  if (plan.scene.model->is_drawn()) return fmt::format("{} masses", plan.size().columns);
  return fmt::format("{}x{}", plan.size().columns, plan.size().rows);
}

void render_map(const Request& request) {
  Scene scene = lettered_for(request.scene(), request.output);
  warn_of_idle(request, {&scene, 1}, false);
  Plan plan(std::move(scene));
  // Wrong input is refused before anything slow.
  sampling_for(plan, request.output);
  request.warn_of_drift(plan, plan.scene.time.value());
  if (!request.wants(".npy") && !request.has("shard")) plan.scene = with_spread(plan.scene);
  run(request, plan, fmt::format("{} at t = {} s", size_text(plan), plan.scene.time.text()),
      "tiles", [&](EnginePool& engines, const Progress& progress, const Keeping& keeping) {
        return export_map(plan, engines, request.output, progress, keeping);
      });
  if (request.has("with-scene") && !request.has("shard"))
    write_file(request.output + ".toml", to_toml(plan));
  if (!request.quiet && (plan.scene.energy || plan.scene.map->has_labels()))
    request.note(fmt::format("swingmap shares, with the same scene, gives {}.",
                             plan.scene.map->has_labels() ? "each attractor and its basin's share"
                                                          : "the chaotic share"));
}

/// The view, and then each shore of a dive from it, as keyframes at a steady rate of zoom.
std::vector<Scene> dive_keyframes(const Request& request, MovieTiming& timing, double& seconds) {
  constexpr double seconds_a_decade = 3.5;
  Scene first = request.keyframes().front();
  if (const std::string obstacle = island_obstacle(first); !obstacle.empty())
    throw InputError("--dive: {}", obstacle);
  if (request.names("time") || (request.names("map") && !first.map->deepens))
    throw InputError(
        "--dive shows the survival map, at the depth that each view needs. Leave out --map and "
        "--time.");
  first.map = &maps::survival;
  const std::vector<Bud> line = dive_from(first, request.progress("Looking for satellites"));
  if (line.size() < 2)
    throw Failure("this island has no satellite to dive to. Move the view to another.");
  if (line.size() <= dive_generations)
    request.warn(
        fmt::format("this dive ends at generation {}, below which its satellites are only slivers.",
                    line.size() - 1));
  std::vector<Scene> keyframes{first};
  std::vector<double> times{0};
  for (const Bud& bud : line) {
    const Scene next = shore_view(first, bud.shore);
    const double decades = std::log10(box_of(keyframes.back()).size() / box_of(next).size());
    if (&bud == line.data() && std::abs(decades) < 0.3 && box_of(first).distance_to(bud.shore) == 0)
      continue;
    keyframes.push_back(next);
    times.push_back(times.back() + seconds_a_decade * std::max(0.5, std::abs(decades)));
  }
  timing = MovieTiming::at_times(times, request.has("ease"));
  seconds = times.back();
  return keyframes;
}

/// Many keyframes between those of a sweep, each with its view on the island that the first shows.
std::vector<Scene> following_keyframes(const Request& request) {
  constexpr int keys_a_leg = 48;
  const std::vector<Scene> stops = request.keyframes();
  for (const Scene& stop : stops) {
    if (const std::string obstacle = island_obstacle(stop); !obstacle.empty())
      throw InputError("--follow: {}", obstacle);
  }
  const AngleBox view = box_of(stops.front());
  const std::optional<Orbit> first = nearest_orbit(stops.front(), view.middle(), view.size() / 2,
                                                   20, request.progress("Looking for the island"));
  if (!first)
    throw Failure("there is no island in the first view to follow. Move the view onto one.");
  std::vector<Scene> keyframes{stops.front()};
  Carried now{*first, ""};
  const int parts = std::min<int>(keys_a_leg, (most_keyframes - 1) / (stops.size() - 1));
  for (std::size_t leg = 1; leg < stops.size(); ++leg) {
    for (int part = 1; part <= parts; ++part) {
      const Scene scene = between(stops[leg - 1], stops[leg], static_cast<double>(part) / parts);
      if (now.death.empty()) now = carry_orbit(keyframes.back(), scene, now.orbit);
      keyframes.push_back(following(scene, *first, now.orbit));
    }
  }
  if (!now.death.empty()) request.note(now.death + " The view stays there.");
  return keyframes;
}

void render_movie(const Request& request) {
  const std::array ways{"sweep", "to", "dive"};
  const auto given = std::ranges::count_if(ways, [&](const char* way) { return request.has(way); });
  if (given > 1)
    throw InputError("--sweep, --to and --dive each make keyframes. Keep one of them.");
  if (request.has("follow") && (request.has("ease") || request.has("key-times")))
    throw InputError("--follow keeps an even pace. Leave out --ease and --key-times.");
  const bool unfolds = given == 0;
  const double fps = request.frames_a_second();
  MovieTiming timing{{}, request.has("ease")};
  double seconds = 10;
  const std::vector<Scene> keyframes = [&] {
    if (unfolds) return std::vector{request.scene()};
    if (request.has("dive")) return dive_keyframes(request, timing, seconds);
    return request.has("follow") ? following_keyframes(request) : request.keyframes();
  }();
  if (unfolds && !keyframes.front().map->deepens)
    seconds = keyframes.front().time.value() / playing_unit(keyframes.front());
  if (request.has("key-times")) {
    blaming("--key-times", [&] {
      std::vector<double> times;
      for (const std::string& time : split_list(request.text("key-times")))
        times.push_back(Number::parse(time).value());
      timing = MovieTiming::at_times(times, request.has("ease"))
                   .for_keyframes(std::max<std::size_t>(2, keyframes.size()));
      seconds = times.back();
    });
  }
  Storyboard board(keyframes, frames_in(request.movie_seconds(seconds), fps), timing);
  if ((request.until_detail || request.has("dive") || request.leaves_depth(keyframes.front())) &&
      !unfolds)
    board.follow_detail(request.progress("Looking for detail"), !request.names("range"));
  warn_of_idle(request, keyframes, true);
  const Plan plan = board.hardest_plan();
  for (const Storyboard::Key& key : board.keys()) {
    if (request.warn_of_drift(Plan(key.scene), key.scene.time.value())) break;
  }
  for (std::size_t i = 0; i < keyframes.size(); ++i) {
    const std::optional<Number>& own = keyframes[i].dt;
    if (own && !plan.kernel.adapts() && own->value() != plan.dt.value())
      request.warn(fmt::format(
          "keyframe {} gets the movie's step of {} s, not its own {}. Choose one with --dt.", i + 1,
          plan.dt.text(), own->text()));
  }
  std::string what = fmt::format("{} frame{} of {}", board.frames(), board.frames() > 1 ? "s" : "",
                                 size_text(plan));
  if (request.wants(".png"))
    what += ", numbered from " + numbered_path(request.output, 0, board.frames()).string();
  run(request, plan, what, "frames",
      [&](EnginePool& engines, const Progress& progress, const Keeping& keeping) {
        if (!predates_probes(keeping.folder)) board.fit_colours();
        return export_movie(board, fps, engines, request.output, progress, keeping);
      });
  const std::filesystem::path next = numbered_path(request.output, board.frames(), board.frames());
  if (request.wants(".png") && !request.has("shard") && std::filesystem::exists(next))
    request.warn(
        fmt::format("{} is left from a longer movie. Remove it, and any after it.", next.string()));
}

void render_page(const Request& request) {
  if (request.has("work") || request.has("shard") || request.has("device") ||
      request.has("with-scene"))
    throw InputError(
        "a page is computed by its viewer's browser, and carries its scene. Leave out --work, "
        "--shard, --device and --with-scene.");
  const Scene scene = request.scene();
  Reader reader{"on a page", Reader::every_topic()};
  for (const Topic topic : {Topic::engine, Topic::paper, Topic::unit}) reader.topics.erase(topic);
  // Its timeline and its read-out of a place have a use for these.
  Request rest = request;
  std::erase_if(rest.settings, [](const Given& given) {
    return given.name == "end-time" || given.name == "angle-unit";
  });
  rest.warn_of_idle({&scene, 1}, reader);
  OutputFile file(request.output);
  const PagePlan page(scene);
  const std::string html = web_page(page, request.progress("Drawing its still picture"));
  for (const std::string& warning : page.warnings) request.warn(warning);
  file.write(html);
  file.commit();
  if (!request.quiet)
    request.tell(fmt::format("Wrote {}: a page of {} kB, which any browser with WebGL2 plays",
                             request.output, html.size() / 1000));
}

void render(const Request& request) {
  if (request.has("follow") && !request.has("sweep"))
    throw InputError("--follow goes with a sweep. Add one, such as --sweep m2=1:2.");
  const bool moves = request.has("fps") || request.has("duration") || request.has("sweep") ||
                     request.has("to") || request.has("dive");
  if (is_page_name(request.output) && moves)
    throw InputError(
        "a page plays one scene, at its viewer's pace. Leave out --fps, --duration, --sweep, --to "
        "and --dive.");
  if (is_page_name(request.output)) return render_page(request);
  (moves || is_movie_name(request.output) ? render_movie : render_map)(request);
}

}  // namespace

Command render_command() {
  return {
      "render",
      "Compute a map, poster or movie, with no display",
      "A .png, .jpg, .tif, .svg or .pdf picture, .npy numbers, an .html page, or a .mp4, .webm, "
      ".gif or .avi movie",
      "  swingmap render -o map.png --size 1024x1024 --time 6 --supersample 2\n"
      "  swingmap render -o flips.png --model compound --map flip --time 100 --show-axes\n"
      "  swingmap render -o shore.png --map survival --center 3.05,0.15 --width 0.1\n"
      "  swingmap render -o zoom.npy --center 2.2,2.6 --width 1e-6 --precision double\n"
      "  swingmap render -o deep.png --center 2.2,2.6 --width 1e-30 --until-detail\n"
      "  swingmap render -o cube.png --model triple --volume 128 --time 5 --size 800x800\n"
      "  swingmap render map.png -o same-view.jpg --palette ember\n"
      "  swingmap render -o place.html --palette opal --fade 1\n"
      "  swingmap render -o poster.tif --size 32768x32768 --time 6 --work poster-work\n"
      "  swingmap render -o unfold.mp4 --size 1280x720 --width 11 --time 8\n"
      "  swingmap render -o zoom.mp4 --center 2.2,2.6 --sweep width=6:1e-30 --until-detail\n"
      "  swingmap render -o dive.mp4 --size 640x360 --dive\n"
      "  swingmap render -o flight.webm first.png --to second.png --duration 20\n"
      "  swingmap render -o gravity.png --sweep g=5:15 --time 3   (gravity-0001.png, ...)\n",
      {{"to", "SCENE", "A movie's next keyframe; repeatable", Option::Kind::repeatable},
       {"sweep", "NAME=FROM:TO",
        "Make a movie in which a variable, the width, the time or the like changes; repeatable",
        Option::Kind::repeatable},
       {"follow", "", "With --sweep, keep the view on its island as that moves"},
       {"dive", "",
        "Make a movie that dives from the view's island through six generations of satellites"},
       {"key-times", "0,T,...", "When the movie reaches each keyframe, in seconds from 0 (evenly)"},
       {"exact", "", "Step every pendulum all the way, with no patches or return maps"},
       {"with-scene", "", "Also write the scene, as a.npy.toml beside a.npy"},
       {"ease", "", "Leave and reach each keyframe gently"},
       {"work", "FOLDER", "Keep finished tiles or frames here, and go on from them"},
       {"shard", "K/N", "Only compute share K of N into the work folder, counting from 1"},
       {"allow-seams", "", "Add to a work folder although this machine rounds differently"},
       device_option,
       fps_option,
       duration_option},
      render};
}

}  // namespace swingmap::commands
