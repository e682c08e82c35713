#include "core/compute/choice/engine_pool.hpp"

#include <utility>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"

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

EnginePool::EnginePool(GlOpener open_gl, std::filesystem::path memory)
    : open_gl_(std::move(open_gl)), memory_(std::move(memory)) {
  offers_.push_back({EngineChoice::cpu, std::make_unique<CpuEngine>(),
                     fmt::format("{} threads", thread_count())});
}

EnginePool::EnginePool(GlOpener open_gl)
    : EnginePool(std::move(open_gl), cache_folder() / "engines.toml") {}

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
  return *std::find_if(offers_.begin(), offers_.end(),
                       [&](const EngineOffer& offer) { return offer.engine.get() == &engine; });
}

Engine& EnginePool::engine_for(const Plan& plan) {
  const EngineChoice wanted = plan.scene.engine;
  remark_.clear();
  if (wanted == EngineChoice::cpu) return *offers_.front().engine;

  // With nothing to weigh the CPU against, a trial would only delay the first picture.
  const auto allowed = [&](const EngineOffer& offer) { return is_allowed(offer, wanted); };
  if (wanted == EngineChoice::automatic && std::ranges::count_if(offers(), allowed) == 1) {
    return *offers_.front().engine;
  }

  Engine* best = nullptr;
  double rate_to_beat = 0;
  std::string fault;
  for (const EngineOffer& offer : offers()) {
    if (!is_allowed(offer, wanted)) continue;
    std::string problem = offer.engine->obstacle(plan.kernel);
    if (problem.empty()) problem = trial_of(offer, plan.kernel.single).fault;
    if (!problem.empty()) {
      if (fault.empty()) fault = problem;
      continue;
    }
    const double rate = trial_of(offer, plan.kernel.single).steps_a_second;
    if (rate > rate_to_beat) {
      best = offer.engine.get();
      rate_to_beat = rate * clear_lead;
    }
    // An emulator's two paths run the same code on the same cores.
    if (offer.emulated) break;
  }
  if (best == nullptr && !gl_fault_.empty()) {
    throw Failure("no usable OpenGL: {} The cpu engine needs none.", gl_fault_);
  }
  if (best == nullptr) {
    throw Failure("the {} engine can't run this: {}. Choose the cpu or auto engine.",
                  engine_names[wanted], fault);
  }
  if (best == offers_.front().engine.get() && !fault.empty()) {
    remark_ = fmt::format("Running on the CPU, not the GPU: {}.", fault);
  }
  return *best;
}

}  // namespace swingmap
