#include "core/output/work/keeping.hpp"

#include <boost/config.hpp>
#include <set>

#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/work/facts.hpp"
#include "core/scene/colour_scale.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// Raise it whenever a change to the kernels changes their rounding. The first went unrecorded.
constexpr const char* arithmetic_version = "2";

/// A fact of the build. A folder without it holds work whose automatic choices were not probed.
constexpr const char* probes_fact = "probes";
/// It rises when a scene's automatic choices change.
constexpr const char* probes_version = "2";

Manifest manifest_for(Facts job, const std::filesystem::path& folder, const EngineOffer& offer) {
  Manifest manifest{std::move(job),
                    {{"engine", std::string(engine_names[offer.choice])}},
                    {{"swingmap", SWINGMAP_VERSION},
                     {"compiler", BOOST_COMPILER},
                     {arithmetic_fact, arithmetic_version}}};
  const std::optional<Manifest> begun = WorkFolder::manifest_in(folder);
  if (!predates_probes(folder))
    manifest.build[probes_fact] = begun ? begun->build.at(probes_fact) : probes_version;
  if (offer.choice != EngineChoice::cpu) manifest.machine[renderer_fact] = offer.device;
  // Starts and events are worked out on the CPU, whatever the engine.
  manifest.machine["fma"] = CpuEngine().fuses() ? "yes" : "no";
  return manifest;
}

}  // namespace

bool predates_probes(const std::filesystem::path& folder) {
  const std::optional<Manifest> begun =
      folder.empty() ? std::nullopt : WorkFolder::manifest_in(folder);
  return begun && !begun->build.contains(probes_fact);
}

void go_on_as_begun(Scene& scene, const std::filesystem::path& folder) {
  const std::optional<Manifest> begun =
      folder.empty() ? std::nullopt : WorkFolder::manifest_in(folder);
  if (!begun) return;
  const Facts& job = begun->job;
  scene.exact = scene.exact || !job.contains(shortcuts_fact);
  const auto has_fact = [&](std::string_view name) {
    return std::ranges::any_of(job, [&](const auto& fact) { return fact.first.ends_with(name); });
  };
  if (fades(scene) && has_fact("fade") && !has_fact("fade-cells"))
    scene.fade_cells = std::min(scene.size.columns, scene.size.rows);
  if (begun->build.contains(probes_fact) && begun->build.at(probes_fact) == probes_version) return;
  for (const std::string name : {"dt", "precision", "integrator", "tolerance"}) {
    std::set<std::string> texts;  // A movie has one for each keyframe.
    for (const auto& [key, text] : job) {
      if (key == name || key.ends_with(" " + name)) texts.insert(text);
    }
    const Setting& setting = find_setting(name);
    if (texts.size() == 1 && (setting.write(scene).empty() || setting.write(scene) == "auto"))
      setting.read(scene, *texts.begin());
  }
}

Engine& engine_to_go_on_with(const Keeping& keeping, const Plan& plan, const Workload& job,
                             EnginePool& engines) {
  if (keeping.folder.empty() || plan.scene.engine != EngineChoice::automatic)
    return engines.engine_for(plan, job);
  std::optional<Manifest> begun = WorkFolder::manifest_in(keeping.folder);
  if (!begun) return engines.engine_for(plan, job);
  try {
    Plan named = plan;
    named.scene.engine = engine_names.parse(begun->machine["engine"]);
    return engines.engine_for(named, job);
  } catch (const std::runtime_error&) {
    // The folder says what differs, if anything is left to compute.
    return engines.engine_for(plan, job);
  }
}

std::optional<WorkFolder> open_work(const Keeping& keeping, const Plan& plan, Facts job,
                                    const EngineOffer& engine) {
  if (keeping.shard && !plan.domain->can.steps_apart) {
    throw InputError(
        "a coupled field steps as a whole, so it can't be sharded. Render it in one run.");
  }
  if (keeping.shard && keeping.folder.empty()) {
    throw InputError("a shard needs somewhere to put its share. Give it a work folder.");
  }
  if (keeping.folder.empty()) return std::nullopt;
  // No one scene gives a movie.
  const std::string scene = job.contains("frames") ? "" : to_toml(plan);
  WorkFolder work(keeping.folder, manifest_for(std::move(job), keeping.folder, engine), scene,
                  keeping.seams);
  // Another engine's work would replace the one that was named.
  if (plan.scene.engine != EngineChoice::automatic) work.require_same("engine");
  return work;
}

}  // namespace swingmap
