#include <fmt/ranges.h>

#include "app/cli/commands.hpp"
#include "app/cli/known_answers.hpp"
#include "app/gl/context.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/base/stopwatch.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/graph/jit.hpp"
#include "core/output/export/picture.hpp"

namespace swingmap::cli {
namespace {

void row(std::string_view heading, std::string_view text) {
  fmt::print("{:16}{}\n", heading, text);
}

std::string name_of(const gl::Device& device) {
  return device.renderer + (device.software ? ", a software renderer" : "");
}

void print_devices(EnginePool& engines) {
  std::vector<std::string_view> targets;
  for (std::size_t i = 0; i < CpuEngine::target_count(); ++i) {
    targets.push_back(CpuEngine(i).instructions());
  }
  row("CPU", fmt::format("{} threads; vector instructions, best first: {}", thread_count(),
                         fmt::join(targets, ", ")));
  if (engines.offers().size() == 1) return row("GL device", "none: " + engines.gl_fault());
  const gl::Device device = gl::current_device();
  row("GL device", name_of(device));
  row("", fmt::format("OpenGL {}; textures to {} across; {} colour attachments", device.version,
                      device.most_texture_size, device.most_draw_buffers));
}

void print_device_list() {
  const std::vector<std::optional<gl::Device>> devices = gl::headless_devices();
  if (!devices.empty()) fmt::print("\nDevices, as --device numbers them:\n");
  for (int number = 1; const std::optional<gl::Device>& device : devices) {
    row(fmt::format("  {}", number++),
        device ? name_of(*device)
               : fmt::format("no OpenGL {}.{}", gl::least_major, gl::least_minor));
  }
}

void print_trials(EnginePool& engines) {
  fmt::print("\nEngines, after a known-answer check, in millions of RK4 steps a second:\n");
  for (const EngineOffer& offer : engines.offers()) {
    const auto outcome = [&](bool single) {
      const Trial& trial = engines.trial_of(offer, single);
      return trial.fault.empty() ? fmt::format("{:.0f}", trial.steps_a_second / 1e6)
                                 : fmt::format("unusable ({})", trial.fault);
    };
    row("  " + std::string(engine_names[offer.choice]),
        fmt::format("single {}, double {}", outcome(true), outcome(false)));
  }
}

/// Returns how many answers were wrong.
int print_answers(EnginePool& engines) {
  fmt::print("\nKnown answers, with each error as a share of what is allowed; - is not offered:\n");
  std::string line;
  for (const EngineOffer& offer : engines.offers())
    line += fmt::format("{:18}", engine_names[offer.choice]);
  row("", trimmed(line));
  line.clear();
  for (std::size_t i = 0; i < engines.offers().size(); ++i) line += "single   double   ";
  row("", trimmed(line));
  int wrong = 0;
  for (const KnownAnswer& known : known_answers()) {
    line.clear();
    for (const EngineOffer& offer : engines.offers()) {
      for (const bool single : {true, false}) {
        const std::optional<double> share = error_share(known, *offer.engine, single);
        wrong += share > 1 ? 1 : 0;
        line += fmt::format("{:9}", !share       ? "-"
                                    : *share > 1 ? "WRONG"
                                                 : fmt::format("{:.2f}", *share));
      }
    }
    row(fmt::format("  {}", known.name), trimmed(line));
    std::fflush(stdout);  // A driver may crash on the next.
  }
  return wrong;
}

void print_picture_times(EnginePool& engines) {
  Scene scene;
  scene.size = {3840, 2160};
  scene.time = Number(1.0);
  scene.precision = Precision::single;
  scene.supersample = 1;
  scene.exact = true;
  const Plan plan(scene);
  fmt::print("\nSeconds for a 3840x2160 picture of {:.0f} steps, in single precision:\n",
             1 / plan.dt.value());
  for (const EngineOffer& offer : engines.offers()) {
    if (!engines.trial_of(offer, true).fault.empty()) continue;
    // A slow engine must not make the check long.
    constexpr double patience = 10;
    const Stopwatch stopwatch;
    std::string text;
    try {
      draw_image(plan, *offer.engine, [&](double share) {
        if (stopwatch.seconds() < patience || share == 0) return;
        text = fmt::format("about {:.0f}, from its first {:.0f}%", stopwatch.seconds() / share,
                           100 * share);
        throw Cancelled();
      });
      text = fmt::format("{:.2f}", stopwatch.seconds());
    } catch (const Cancelled&) {
      if (text.empty()) throw;
    }
    row("  " + std::string(engine_names[offer.choice]), text);
  }
}

}  // namespace

void info(const commands::Request& request) {
  const Plan plan(request.scene());
  Reader reader{"on info", Reader::every_topic()};
  for (const Topic topic : {Topic::look, Topic::unit, Topic::paper, Topic::label})
    reader.topics.erase(topic);
  request.warn_of_idle({&plan.scene, 1}, reader);
  const bool checks = request.has("check");
  // A check takes no trial from memory.
  EnginePool engines(request.gl_opener(), checks ? "" : EnginePool::usual_memory());
  row("swingmap", SWINGMAP_VERSION);
  row("System", fmt::format("{}; {}", system_name(), compiler_name()));
  print_devices(engines);
  print_device_list();
  print_trials(engines);
  if (checks) {
    const int wrong = print_answers(engines);
    print_picture_times(engines);
    std::fflush(stdout);
    if (wrong == 0) return fmt::print("\nEvery answer is right.\n");
    throw Failure(
        "{} answers are wrong. Use an engine that has none, and please report all of the above.",
        wrong);
  }
  fmt::print("\n");
  row("This scene", fmt::format("engine {} picks {}; {} precision; {}",
                                engine_names[plan.scene.engine], engines.engine_for(plan).name(),
                                precision_names[plan.precision()], plan.method_text()));
  row("Limits",
      fmt::format(
          "{} cells across, {} pixels across a PNG, and {} cells along a volume's edge; {:g} "
          "steps; {} characters in a number; a width of {:g}",
          most_cells_across, most_pixels_across, most_volume_side, most_steps,
          Number::most_characters, least_span));
  row("Settings", config_folder().string());
  row("Last scene", state_folder().string());
  row("Engine checks", cache_folder().string());
}

}  // namespace swingmap::cli
