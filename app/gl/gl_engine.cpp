#include "app/gl/gl_engine.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/base/stopwatch.hpp"
#include "core/compute/resident/formulas.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap::gl {
namespace {

/// Longer passes would hold up the window's drawing, and far longer ones trip the GPU's watchdog.
constexpr double pass_seconds = 0.005;
/// llvmpipe silently ends a shader's loops after 65,535 iterations.
constexpr double most_steps_a_pass = 8192;
/// A pass with fewer steps spends much of its time reading and writing memory.
constexpr int ample_steps_a_pass = 128;
constexpr std::size_t most_pendulums_a_list = 1 << 20;
constexpr const char* dropped_shader = "the graphics driver could not compile these equations";

/// The inputs of step_formula().
Pass step_pass(const Formula& formula, const Planes& records, Residents pendulums,
               const std::array<double, KernelInputs::clock_size>& clock) {
  Pass pass{formula, {{&records}}, {clock.begin(), clock.end()}};
  if (formula.ports.size() > 1) pass.sources.push_back({pendulums.own});
  std::copy_n(pendulums.shared.begin(), formula.shared_count - clock.size(),
              std::back_inserter(pass.shared));
  return pass;
}

/// A list lies in a wide, low area. That spreads it among the most tiles, which is how software
/// renderers share work among threads.
Area area_for_list(std::size_t count) {
  constexpr std::size_t widest = 1024;
  constexpr std::size_t block = 8;
  const std::size_t rows = block * ((count - 1) / (block * widest) + 1);
  return {{}, {static_cast<int>((count - 1) / rows + 1), static_cast<int>(rows)}};
}

/// Keeps pendulums in textures, and steps them in a shader, many steps a pass.
class GlEngine final : public Engine {
 public:
  GlEngine(std::shared_ptr<Gpu> gpu, Path path) : gpu_(std::move(gpu)), path_(path) {}

  [[nodiscard]] std::string name() const override {
    return path_ == Path::fragment ? "GL fragment" : "GL compute";
  }

  [[nodiscard]] std::string obstacle(const Kernel& kernel) const override {
    const Device& device = gpu_->device();
    if (path_ == Path::compute && !device.has_compute()) {
      return fmt::format("compute shaders need OpenGL 4.3, and this is {}", device.version);
    }
    if (!kernel.single && !device.has_doubles()) {
      return fmt::format("double precision needs OpenGL 4.0, and this is {}", device.version);
    }
    if (!kernel.single && device.emulates_doubles())
      return "it only imitates double precision, which would be very slow";
    // A shader holds the equations once for each stage, and drivers take minutes over long ones.
    constexpr std::size_t most_in_a_shader = 24'000;
    constexpr std::size_t most_uniforms = 200;
    const Model& model = *kernel.model;
    const std::size_t copies = static_cast<std::size_t>(kernel.integrator->evaluations) *
                               (kernel.stepped_size() >= 2 * model.state_size ? 3 : 1);
    if (copies * model.operations > most_in_a_shader || model.constant_count > most_uniforms)
      return "these equations are too long for a shader";
    const int attachments = layers_for(kernel.working_size(), format_for(kernel.single));
    if (path_ == Path::fragment && attachments > device.most_draw_buffers) {
      return fmt::format("this map needs {} colour attachments, and the device has {}", attachments,
                         device.most_draw_buffers);
    }
    try {
      return shader_works(kernel) ? "" : dropped_shader;
    } catch (const GpuReset&) {
      throw;
    } catch (const Failure& failure) {
      return failure.what();
    }
  }

  [[nodiscard]] std::size_t least_batch() const override {
    return gpu_->device().software ? 512 * static_cast<std::size_t>(thread_count()) : 1 << 15;
  }

  // A card takes thousands of steps in floats while the host works out and uploads one cell. Most
  // take doubles 32 or 64 times more slowly.
  [[nodiscard]] bool outruns_host(const Kernel& kernel) const override { return kernel.single; }

  [[nodiscard]] bool mixes_precisions() const override { return false; }

  [[nodiscard]] bool fits(Size size) const override {
    return std::max(size.columns, size.rows) <= gpu_->device().most_texture_size;
  }

  std::unique_ptr<Planes> make_planes(const Area& area, std::size_t depth, Format format) override {
    if (!fits(area.size)) {
      throw GpuFull(
          "the GPU holds at most {} cells across or down. Lower the size, or use the cpu engine.",
          gpu_->device().most_texture_size);
    }
    return std::make_unique<Textures>(area, depth, format, gpu_->framebuffers());
  }

  void apply(const Pass& pass, const Area& area, Planes& target) override {
    gpu_->run({&pass.formula, path_}, pass, area, static_cast<Textures&>(target));
  }

  double step(const Kernel& kernel, Residents pendulums, const Area& area,
              const Steps& steps) override {
    if (area.is_empty() || steps.count == 0) return 0;
    if (!shader_works(kernel)) throw Failure("{}. Choose the cpu engine.", dropped_shader);
    if (kernel.adapts()) return step_adaptive(kernel, pendulums, area, steps);
    for (Steps left = steps; left.count > 0;) {
      const int taken = take_pass(kernel, pendulums, area, left, left.count);
      left.taken += taken;
      left.count -= taken;
    }
    return static_cast<double>(area.count()) * steps.count;
  }

  // A wait may queue behind a frame of the window, so a picture's steps and its paint share one.
  void sweep(const Area& area, const std::function<void(const Area&)>& work) override {
    is_sweeping_ = true;
    work(area);
    finish();
  }

  void step_coupled(const Kernel& kernel, Residents sites, const Coupling& coupling,
                    const Steps& steps) override {
    const Area all = sites.records.area;
    std::unique_ptr<Planes>& kept = gpu_->scratch();
    if (!kept || kept->area != all || kept->depth != kernel.working_size() ||
        kept->format != sites.records.format) {
      kept = make_planes(all, kernel.working_size(), sites.records.format);
    }
    auto& stages = static_cast<Textures&>(*kept);
    apply({repeating(kernel.record_size(), kernel.single, 3), {{&sites.records}}}, all, stages);
    const Formula& formula =
        step_formula(kernel, coupling.periodic ? Beyond::wrapped : Beyond::zero);
    for (int step = 0; step < steps.count; ++step) {
      for (int index = 0; index < Coupling::stages; ++index) {
        const auto [weight, reach, is_last, drive] =
            coupling.stage(index, steps.time_of(step), steps.h);
        apply(step_pass(formula, stages, sites, {weight, reach, is_last, drive.sin, drive.cos}),
              all, stages.twin(1));
        stages.swap_with_twin();
      }
      // A long queue would hold up the window's drawing.
      if (step % 8 == 7) gpu_->wait();
    }
    sites.records.copy(stages, all);
  }

  double advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) override {
    const std::size_t size = kernel.record_size();
    const std::size_t stride = kernel.constants_stride();
    const std::size_t total = steps.count > 0 ? pendulums.records.size() / size : 0;
    double taken = 0;
    for (std::size_t first = 0; first < total; first += most_pendulums_a_list) {
      const std::size_t count = std::min(most_pendulums_a_list, total - first);
      const Area area = area_for_list(count);
      const std::span<double> records = pendulums.records.subspan(first * size, count * size);
      std::vector<double> numbers;
      const auto upload = [&](std::span<const double> list, std::size_t depth) {
        numbers.assign(list.begin(), list.end());
        numbers.resize(area.count() * depth);
        std::unique_ptr<Planes> planes = make_planes(area, depth, format_for(kernel.single));
        planes->write(area, numbers);
        return planes;
      };
      until_undisturbed([&] {
        const auto own =
            stride > 0 ? upload(pendulums.constants.subspan(first * stride, count * stride), stride)
                       : nullptr;
        const auto planes = upload(records, size);
        const double work = step(kernel, {*planes, own.get(), pendulums.constants}, area, steps);
        planes->read(area, numbers);
        finish();
        taken += work * static_cast<double>(count) / static_cast<double>(area.count());
      });
      std::copy_n(numbers.begin(), records.size(), records.begin());
    }
    return taken;
  }

  void prepare(const Kernel& kernel) override { static_cast<void>(shader_works(kernel)); }

  void finish() override {
    is_sweeping_ = false;
    gpu_->finish();
  }
  void recover() override { gpu_->recover(); }
  void release_scratch() override { gpu_->scratch().reset(); }

 private:
  [[nodiscard]] Shading shading_of(const Kernel& kernel) const {
    // A GPU hides latency by switching among threads; on a CPU a second pendulum has to do that.
    // The longer kernels have enough independent work already, and are slow to compile.
    const bool is_short = kernel.single && kernel.integrator->evaluations <= 4 &&
                          kernel.record_size() <= kernel.model->state_size + 1;
    const bool has_room =
        2 * layers_for(kernel.record_size(), Format::single) <= gpu_->device().most_draw_buffers;
    return {&step_formula(kernel), path_, gpu_->device().software && is_short && has_room ? 2 : 1,
            kernel.retires(), kernel.adapts()};
  }

  /// Drivers finish compiling only at the first draw. One that runs out of registers then may draw
  /// nothing and say nothing, as nouveau does. So a pass of no steps has to copy one pendulum.
  [[nodiscard]] bool shader_works(const Kernel& kernel) const {
    if (kernel.coupled) return true;  // Its shader is one short stage, and has no variants.
    const Shading shading = shading_of(kernel);
    std::optional<bool>& works = gpu_->history_of(shading).works;
    if (!works) {
      const Area one{{}, {1, 1}};
      Textures records(one, kernel.record_size(), format_for(kernel.single), gpu_->framebuffers());
      Textures own(one, kernel.constant_count(), records.format, gpu_->framebuffers());
      Textures& copy = records.twin(shading.lanes);
      const std::vector<double> ones(records.depth + own.depth, 1);
      std::vector<double> copied(copy.depth);
      records.write(one, ones);
      own.write(one, ones);
      copy.write(one, copied);
      const Pass pass = step_pass(*shading.formula, records, {records, &own, ones},
                                  clock_of(kernel, {0, 1, 0, 1}));
      gpu_->run(shading, pass, one, copy, 0);
      copy.read(one, copied);
      gpu_->finish();
      works = copied[0] == 1;
    }
    return *works;
  }

  /// Steps some rows. With `swaps` the results are left in the records' twin.
  void step_band(const Shading& shading, const Pass& pass, const Area& band, Textures& records,
                 int steps, bool swaps, bool may_end_early) {
    if (path_ == Path::compute)
      return gpu_->run(shading, pass, band, records, steps, may_end_early);
    gpu_->run(shading, pass, band, records.twin(shading.lanes), steps, may_end_early);
    const int rows = (band.size.rows + shading.lanes - 1) / shading.lanes;
    for (int lane = 0; lane < shading.lanes && !swaps; ++lane)
      records.copy_from_twin(lane, band.rows(lane * rows, rows), lane * rows);
  }

  /// Takes the area through one pass of at most `most` steps, or attempts, and returns how many.
  int take_pass(const Kernel& kernel, Residents pendulums, const Area& area, const Steps& steps,
                int most) {
    auto& records = static_cast<Textures&>(pendulums.records);
    const Shading shading = shading_of(kernel);
    Gpu::History& history = gpu_->history_of(shading);
    const double rate = history.meter.best_rate();
    const bool swaps = path_ == Path::fragment && shading.lanes == 1 && area == records.area;
    const auto columns = static_cast<double>(area.size.columns);
    const auto rows_for = [&](int count) {
      constexpr int block = 16;  // Fragments are shaded in squares.
      const double cells =
          std::max(rate * pass_seconds / count, static_cast<double>(least_batch()));
      return static_cast<int>(
          std::min<double>(std::ceil(cells / columns / block) * block, area.size.rows));
    };
    const double affordable =
        rate * pass_seconds / (columns * rows_for(std::min(most, ample_steps_a_pass)));
    // A band's rows come in blocks, so it may take a little longer.
    const int leg =
        std::min(most, static_cast<int>(std::clamp(2 * affordable, 1.0, most_steps_a_pass)));
    const Pass pass = step_pass(*shading.formula, records, pendulums, clock_of(kernel, steps));
    const bool is_brief = is_sweeping_ && leg == most &&
                          static_cast<double>(area.count()) * leg < 4 * pass_seconds * rate;
    for (int first = 0; first < area.size.rows;) {
      const Area band = area.rows(first, rows_for(leg));
      const Stopwatch stopwatch;
      // Pendulums that have finished would make a pass look quick, and the next one too long.
      const bool is_full = !(shading.retires || shading.adapts) ||
                           (!is_brief && (++history.passes <= 8 || history.passes % 32 == 0));
      step_band(shading, pass, band, records, leg, swaps, !is_full);
      first += band.size.rows;
      if (is_brief) continue;
      gpu_->wait();
      if (is_full) history.meter.add(static_cast<double>(band.count()) * leg, stopwatch.seconds());
    }
    if (swaps) records.swap_with_twin();
    return leg;
  }

  double step_adaptive(const Kernel& kernel, Residents pendulums, const Area& area,
                       const Steps& steps) {
    // After each pass it is seen whether any are still busy.
    constexpr int most_attempts_a_pass = 32;
    const auto cells = static_cast<double>(area.count());
    const auto flags = make_planes(area, 1, Format::single);
    const Pass flagging{
        flagging_busy(kernel), {{&pendulums.records}}, {adaptive::goal_of(steps).limit}};
    double taken = 0;
    int most = std::clamp(steps.count / 2, 1, most_attempts_a_pass);
    for (double busy = cells; busy > 0; most = std::min(2 * most, most_attempts_a_pass)) {
      stop_if_asked();
      taken += busy * take_pass(kernel, pendulums, area, steps, most);
      apply(flagging, area, *flags);
      busy = sum_of(*this, *flags, area);
    }
    return taken;
  }

  std::shared_ptr<Gpu> gpu_;
  Path path_;
  bool is_sweeping_ = false;
};

}  // namespace

std::vector<EngineOffer> offer_engines(const std::shared_ptr<Context>& context) {
  const auto gpu = std::make_shared<Gpu>(context);
  const Device& device = gpu->device();
  const std::string identity = device.renderer + ", OpenGL " + device.version;
  std::vector<EngineOffer> offers;
  offers.push_back({EngineChoice::gl_fragment, std::make_unique<GlEngine>(gpu, Path::fragment),
                    identity, device.software});
  offers.push_back({EngineChoice::gl_compute, std::make_unique<GlEngine>(gpu, Path::compute),
                    identity, device.software});
  return offers;
}

std::vector<EngineOffer> offer_headless_engines() { return offer_engines(open_headless_context()); }

}  // namespace swingmap::gl
