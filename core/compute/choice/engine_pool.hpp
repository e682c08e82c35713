#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/compute/choice/trial.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// How much an engine will be asked to do with a plan's pendulums.
struct Workload {
  double steps = 0;     ///< Pendulum-steps.
  double readings = 0;  ///< How many times in all a pendulum is started and read back.
  bool is_live = false;

  /// From the start to the scene's time.
  static Workload of_map(const Plan& plan);
  /// The window's, in which nothing is read back.
  static Workload in_window(const Plan& plan);

  /// Whether the CPU would be done about as soon as a GPU had been made ready. This depends on
  /// counts alone, so that the same command gets the same engine and the same rounding.
  [[nodiscard]] bool is_small(const Kernel& kernel) const;
};

struct EngineOffer {
  EngineChoice choice;
  std::unique_ptr<Engine> engine;
  std::string device;
  bool emulated = false;  ///< A GL driver that runs on the CPU.
};

/// Makes the GL engines on the calling thread, or throws Failure. core/ knows nothing else of GL.
using GlOpener = std::function<std::vector<EngineOffer>()>;

/// One thread's engines, and the choice among them. GL is not touched until it is needed.
class EnginePool {
 public:
  /// Trials are remembered in the file `memory`, unless its name is empty.
  explicit EnginePool(GlOpener open_gl, std::filesystem::path memory = usual_memory());
  static std::filesystem::path usual_memory();

  /// The sound engine that will do the job soonest, among those that the plan's scene allows.
  /// Throws Failure if it names one that can't run it.
  Engine& engine_for(const Plan& plan, const Workload& load);
  Engine& engine_for(const Plan& plan) { return engine_for(plan, Workload::of_map(plan)); }
  /// The offer that one of these engines came from.
  [[nodiscard]] const EngineOffer& offer_of(const Engine& engine) const;
  /// Why the last automatic choice passed over a GPU; empty if it did not.
  [[nodiscard]] const std::string& remark() const { return remark_; }

  /// The CPU engine, then any GL engines.
  const std::vector<EngineOffer>& offers();
  /// Why there are no GL engines, once offers() has looked.
  [[nodiscard]] const std::string& gl_fault() const { return gl_fault_; }
  const Trial& trial_of(const EngineOffer& offer, bool single);
  /// Of every engine that is open.
  void release_scratch();

 private:
  /// Among two or more.
  const EngineOffer& fastest(const std::vector<const EngineOffer*>& sound, const Plan& plan,
                             const Workload& load);

  GlOpener open_gl_;
  std::filesystem::path memory_;
  std::vector<EngineOffer> offers_;
  std::map<std::pair<EngineChoice, bool>, Trial> trials_;
  /// The window asks again at every move of the view.
  ModelRef timed_model_;  ///< Of the kernels below.
  std::map<std::tuple<EngineChoice, Kernel, int>, Timing> timings_;
  std::string gl_fault_;
  std::string remark_;
};

}  // namespace swingmap
