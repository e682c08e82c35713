#include "core/work/keeping.hpp"

#include <boost/config.hpp>

#include "core/engine/cpu_engine.hpp"
#include "core/formats/scene_file.hpp"

namespace swingmap {
namespace {

Facts machine_facts(const EngineOffer& offer) {
  Facts facts{{"engine", std::string(engine_names[offer.choice])}};
  if (const auto* const cpu = dynamic_cast<const CpuEngine*>(offer.engine.get())) {
    facts["instructions"] = cpu->instructions();
  } else {
    facts["renderer"] = offer.device;
  }
  // Starts and events are worked out on the CPU, whatever the engine.
  facts["fma"] = CpuEngine().fuses() ? "yes" : "no";
  return facts;
}

}  // namespace

std::optional<WorkFolder> open_work(const Keeping& keeping, const Plan& plan, Facts job,
                                    const EngineOffer& engine) {
  if (keeping.shard && plan.network) {
    throw InputError(
        "a coupled field steps as a whole, so it can't be sharded. Leave out --shard.");
  }
  if (keeping.shard && keeping.folder.empty()) {
    throw InputError("a shard needs somewhere to put its share. Add --work FOLDER.");
  }
  if (keeping.folder.empty()) return std::nullopt;
  const Facts build{{"swingmap", SWINGMAP_VERSION}, {"compiler", BOOST_COMPILER}};
  // No one scene gives a movie.
  const std::string scene = job.contains("frames") ? "" : to_toml(plan);
  WorkFolder work(keeping.folder, {std::move(job), machine_facts(engine), build}, scene);
  // Another engine's work would replace the one that was named.
  if (plan.scene.engine != EngineChoice::automatic) work.require_same("engine");
  return work;
}

}  // namespace swingmap
