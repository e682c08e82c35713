#include <fmt/ranges.h>

#include "app/cli/commands.hpp"
#include "app/gl/context.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"

namespace swingmap::cli {
namespace {

void row(std::string_view heading, std::string_view text) {
  fmt::print("{:14}{}\n", heading, text);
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

}  // namespace

void info(const commands::Request& request) {
  const Plan plan(request.scene());
  Reader reader{"on info", Reader::every_topic()};
  for (const Topic topic : {Topic::look, Topic::unit, Topic::paper, Topic::label})
    reader.topics.erase(topic);
  request.warn_of_idle({&plan.scene, 1}, reader);
  EnginePool engines(request.gl_opener());
  row("swingmap", SWINGMAP_VERSION);
  print_devices(engines);
  print_device_list();
  print_trials(engines);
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
