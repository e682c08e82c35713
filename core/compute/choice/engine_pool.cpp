#include "core/compute/choice/engine_pool.hpp"

#include <utility>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/laps/gate.hpp"

namespace swingmap {
namespace {

/// Engines differ in their rounding, so a near tie must not be settled by timing noise.
constexpr double clear_lead = 1.3;

bool is_allowed(const EngineOffer& offer, EngineChoice wanted) {
  if (wanted == EngineChoice::gl) return offer.choice != EngineChoice::cpu;
  // A driver that emulates a GPU on these same cores never beats the CPU engine.
  return wanted == EngineChoice::automatic ? !offer.emulated : offer.choice == wanted;
}

}  // namespace

Workload Workload::of_map(const Plan& plan) {
  const auto cells = static_cast<double>(plan.computed_area().count());
  return {cells * plan.scene.time.value() / plan.dt.value(), cells};
}

Workload Workload::in_window(const Plan& plan) {
  // The timeline's length is left out, so that changing it never changes the engine.
  constexpr double usual_steps = 2000;
  return {usual_steps * static_cast<double>(plan.size().count()), 0, true};
}

bool Workload::is_small(const Kernel& kernel) const {
  // In steps of the plain double pendulum, of which a few cores take about 10⁹ a second.
  constexpr double usual_operations = 50;
  const Model& model = *kernel.model;
  const double length = static_cast<double>(model.operations) / usual_operations;
  const double cost = length * static_cast<double>(kernel.stepped_size()) /
                      static_cast<double>(model.state_size) * kernel.integrator->cost *
                      (kernel.single ? 1 : 2.5);
  // The window's context is open already.
  return steps * cost < (is_live ? 5e7 : 5e8);
}

EnginePool::EnginePool(GlOpener open_gl, std::filesystem::path memory)
    : open_gl_(std::move(open_gl)), memory_(std::move(memory)) {
  offers_.push_back({EngineChoice::cpu, std::make_unique<CpuEngine>(),
                     fmt::format("{} threads", thread_count())});
}

std::filesystem::path EnginePool::usual_memory() { return cache_folder() / "engines.toml"; }

const std::vector<EngineOffer>& EnginePool::offers() {
  if (const GlOpener open = std::exchange(open_gl_, nullptr)) {
    try {
      for (EngineOffer& offer : open()) offers_.push_back(std::move(offer));
    } catch (const Failure& failure) {
      gl_fault_ = failure.what();
    }
  }
  return offers_;
}

const Trial& EnginePool::trial_of(const EngineOffer& offer, bool single) {
  const std::pair key(offer.choice, single);
  if (!trials_.contains(key)) {
    trials_[key] = remembered_trial(*offer.engine, single, offer.device, memory_);
  }
  return trials_[key];
}

void EnginePool::release_scratch() {
  for (const EngineOffer& offer : offers_) offer.engine->release_scratch();
}

const EngineOffer& EnginePool::offer_of(const Engine& engine) const {
  return *std::ranges::find(offers_, &engine, [](const auto& offer) { return offer.engine.get(); });
}

const EngineOffer& EnginePool::fastest(const std::vector<const EngineOffer*>& sound,
                                       const Plan& plan, const Workload& load) {
  if (std::exchange(timed_model_, plan.scene.model) != plan.scene.model) timings_.clear();
  const EngineOffer* best = sound.front();
  double seconds_to_beat = never;
  for (const EngineOffer* const offer : sound) {
    const std::tuple key(offer->choice, plan.kernel,
                         static_cast<int>(std::bit_width(plan.size().count())));
    if (!timings_.contains(key))
      timings_[key] = remembered_timing(*offer->engine, plan, offer->device, memory_);
    const double seconds =
        load.steps / timings_[key].steps_a_second + load.readings / timings_[key].readings_a_second;
    if (seconds < seconds_to_beat) {
      best = offer;
      seconds_to_beat = seconds / clear_lead;
    }
  }
  return *best;
}

Engine& EnginePool::engine_for(const Plan& plan, const Workload& load) {
  const EngineChoice wanted = plan.scene.engine;
  const bool is_automatic = wanted == EngineChoice::automatic;
  Engine& cpu = *offers_.front().engine;
  remark_.clear();
  if (plan.kernel.model->layout == Layout::mesh) {
    if (!is_automatic && wanted != EngineChoice::cpu)
      remark_ = "Running on the CPU, not the GPU: a mesh has no shader.";
    return cpu;
  }
  if (wanted == EngineChoice::cpu || (is_automatic && load.is_small(plan.kernel))) return cpu;
  // Return maps are fitted on the CPU, and need doubles, in which most cards are slow.
  if (is_automatic && Gate::of(plan)) return cpu;
  // With nothing to weigh the CPU against, a trial would only delay the first picture.
  const auto allowed = [&](const EngineOffer& offer) { return is_allowed(offer, wanted); };
  if (is_automatic && std::ranges::count_if(offers(), allowed) == 1) return cpu;

  std::vector<const EngineOffer*> sound;
  std::string fault;
  const bool is_large = plan.kernel.model->is_large() || plan.kernel.model->state_size > 8;
  bool is_too_large = false;
  for (const EngineOffer& offer : offers()) {
    // A model that is too large for one engine goes to the next.
    if (!is_allowed(offer, wanted) && !(is_too_large && sound.empty() && is_large)) continue;
    std::string problem = offer.engine->obstacle(plan.kernel);
    is_too_large = is_too_large || (is_large && !problem.empty());
    // Other jobs are done in pieces.
    if ((plan.kernel.coupled || load.is_live) && !offer.engine->fits(plan.size())) {
      is_too_large = true;
      problem = "the map is wider or taller than its textures";
    }
    if (problem.empty()) problem = trial_of(offer, plan.kernel.single).fault;
    if (problem.empty()) sound.push_back(&offer);
    if (fault.empty()) fault = problem;
    // An emulator's two paths run the same code on the same cores.
    if (problem.empty() && offer.emulated) break;
  }
  if (sound.empty() && is_too_large) sound.push_back(&offers_.front());
  if (sound.empty() && !gl_fault_.empty())
    throw Failure("no usable OpenGL: {} The cpu engine needs none.", gl_fault_);
  if (sound.empty())
    throw Failure("the {} engine can't run this: {}. Choose the cpu or auto engine.",
                  engine_names[wanted], fault);
  Engine& best = *(sound.size() == 1 ? *sound.front() : fastest(sound, plan, load)).engine;
  if (&best == &cpu && !fault.empty())
    remark_ = fmt::format("Running on the CPU, not the GPU: {}.", fault);
  if (&best != &cpu && is_too_large) remark_ = fmt::format("Running by compute shader: {}.", fault);
  return best;
}

}  // namespace swingmap
