#include "app/gl/gl_engine.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/stopwatch.hpp"

namespace swingmap::gl {
namespace {

/// Longer passes would hold up the window's drawing, and far longer ones trip the GPU's watchdog.
constexpr double pass_seconds = 0.005;
/// llvmpipe silently ends a shader's loops after 65,535 iterations.
constexpr double most_steps_a_pass = 8192;
/// A pass with fewer steps spends much of its time reading and writing memory.
constexpr int ample_steps_a_pass = 128;
constexpr double most_pendulums_a_pass = 1 << 20;
constexpr std::size_t most_programs = 16;

void set_numbers(GLint location, std::span<const double> numbers, bool single) {
  const auto count = static_cast<GLsizei>(numbers.size());
  if (!single) return glUniform1dv(location, count, numbers.data());
  const std::vector<float> floats(numbers.begin(), numbers.end());
  glUniform1fv(location, count, floats.data());
}

std::unique_ptr<Storage> make_storage(Path path, const Device& device) {
  return path == Path::fragment ? make_framebuffer_storage(device) : make_buffer_storage();
}

}  // namespace

GlEngine::GlEngine(std::shared_ptr<Context> context, Path path)
    : context_(std::move(context)),
      device_(current_device()),
      path_(path),
      storage_(make_storage(path, device_)) {}

void GlEngine::release_scratch() { storage_ = make_storage(path_, device_); }

std::string GlEngine::name() const {
  return path_ == Path::fragment ? "GL fragment" : "GL compute";
}

std::string GlEngine::obstacle(const Kernel& kernel) const {
  if (path_ == Path::compute && !device_.has_compute()) {
    return fmt::format("compute shaders need OpenGL 4.3, and this is {}", device_.version);
  }
  if (path_ == Path::compute && kernel.coupled)
    return "a coupled field needs the fragment path's two buffers";
  if (!kernel.single && !device_.has_doubles()) {
    return fmt::format("double precision needs OpenGL 4.0, and this is {}", device_.version);
  }
  if (path_ == Path::fragment && attachments_for(kernel, 1) > device_.most_draw_buffers) {
    return fmt::format("this map needs {} colour attachments, and the device has {}",
                       attachments_for(kernel, 1), device_.most_draw_buffers);
  }
  return {};
}

std::size_t GlEngine::least_batch() const {
  return device_.software ? 512 * static_cast<std::size_t>(thread_count()) : 1 << 15;
}

GlEngine::Compiled& GlEngine::compiled(const Kernel& kernel) {
  if (const auto known = programs_.find(kernel); known != programs_.end()) return known->second;
  // There are hundreds of kernels, and a driver may keep megabytes for each.
  if (programs_.size() == most_programs) {
    const std::vector<Kernel> kept = variants_of(kernel);
    std::erase_if(programs_,
                  [&](const auto& old) { return std::ranges::count(kept, old.first) == 0; });
  }
  // A GPU hides latency by switching among threads; on a CPU a second pendulum has to do that.
  // The longer kernels have enough independent work already, and are slow to compile.
  const bool is_short = kernel.single && !kernel.coupled && kernel.method != Method::dop853 &&
                        kernel.record_size() <= kernel.model->state_size + 1;
  const int lanes = device_.software && is_short ? 2 : 1;
  const std::string source = step_shader(kernel, path_, lanes);
  Program program = path_ == Path::compute
                        ? link_program({{GL_COMPUTE_SHADER, source}})
                        : link_program({{GL_VERTEX_SHADER, shader_file("cover.vert")},
                                        {GL_FRAGMENT_SHADER, source}});
  return programs_.emplace(kernel, Compiled{std::move(program), lanes, {}}).first->second;
}

void GlEngine::prepare(const Kernel& kernel) {
  // Drivers finish compiling only at the first draw, so take one step of one pendulum.
  std::vector<double> record(kernel.record_size());
  const std::vector<double> constants(kernel.constant_count(), 1);
  const Steps one{0, 0, 0, 1};
  if (kernel.coupled) return advance_coupled(kernel, {record, constants}, {{1, 1}}, one);
  advance(kernel, {record, constants}, one);
  programs_.at(kernel).meter = {};
}

void GlEngine::advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) {
  if (steps.count == 0) return;
  Compiled& shader = compiled(kernel);
  const auto uniform = [&](const char* name) {
    return glGetUniformLocation(shader.program.name(), name);
  };
  const std::size_t size = kernel.record_size();
  const std::size_t stride = kernel.constants_stride();
  glUseProgram(shader.program.name());
  glUniform1i(uniform("constants_in"), 1);
  set_numbers(uniform("shared_constants"), pendulums.constants.first(kernel.model->constant_count),
              kernel.single);
  const GLint step_count = uniform("step_count");
  const GLint step_numbers = uniform("step_numbers");
  const auto affordable = [&](double each, double least, double most) {
    return std::clamp(shader.meter.rate() * pass_seconds / each, least, most);
  };

  const std::size_t total = pendulums.records.size() / size;
  const std::size_t unit = least_batch();
  for (std::size_t first = 0; first < total;) {
    const auto wanted =
        static_cast<std::size_t>(affordable(std::min(steps.count, ample_steps_a_pass),
                                            static_cast<double>(unit), most_pendulums_a_pass));
    const std::size_t count = std::min(wanted / unit * unit, total - first);
    const std::span<double> records = pendulums.records.subspan(first * size, count * size);
    storage_->upload(kernel, shader.lanes,
                     {records, pendulums.constants.subspan(first * stride, count * stride)});
    for (int left = steps.count; left > 0;) {
      const int taken = std::min(
          left, static_cast<int>(affordable(static_cast<double>(count), 1, most_steps_a_pass)));
      const Stopwatch stopwatch;
      glUniform1i(step_count, taken);
      const auto before = static_cast<double>(steps.taken + steps.count - left);
      set_numbers(step_numbers, std::array{steps.h, steps.dt, before}, kernel.single);
      storage_->run_pass();
      glFinish();
      shader.meter.add(static_cast<double>(count) * taken, stopwatch.seconds());
      left -= taken;
    }
    storage_->download(records);
    first += count;
  }
  check_errors("stepping pendulums");
}

void GlEngine::advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                               const Steps& steps) {
  const GLuint program = compiled(kernel).program.name();
  const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
  const std::size_t size = kernel.record_size();
  std::vector<double> records(3 * sites.records.size());
  for (std::size_t i = 0; i < 3 * coupling.size.count(); ++i)
    std::copy_n(&sites.records[i / 3 * size], size, &records[i * size]);
  glUseProgram(program);
  storage_->upload(kernel, 1, {records, sites.constants});
  glUniform1i(uniform("constants_in"), 1);
  glUniform1i(uniform("step_count"), 1);
  glUniform1i(uniform("row_length"), storage_->row_length());
  glUniform2i(uniform("field_size"), coupling.size.columns, coupling.size.rows);
  glUniform1i(uniform("periodic"), coupling.periodic ? 1 : 0);
  const GLint stage_numbers = uniform("stage_numbers");
  for (int step = 0; step < steps.count; ++step) {
    for (int index = 0; index < Coupling::stages; ++index) {
      const StageOfStep<double> stage = coupling.stage(index, steps.time_of(step), steps.h);
      set_numbers(
          stage_numbers,
          std::array{stage.weight, stage.reach, stage.is_last, stage.drive.sin, stage.drive.cos},
          kernel.single);
      storage_->run_pass();
    }
    // A long queue would hold up the window's drawing.
    if (step % 8 == 7) glFinish();
  }
  storage_->download(records);
  for (std::size_t i = 0; i < coupling.size.count(); ++i)
    std::copy_n(&records[3 * i * size], size, &sites.records[i * size]);
  check_errors("stepping a coupled field");
}

std::vector<EngineOffer> offer_engines(const std::shared_ptr<Context>& context) {
  const Device device = current_device();
  const std::string identity = device.renderer + ", OpenGL " + device.version;
  std::vector<EngineOffer> offers;
  offers.push_back({EngineChoice::gl_fragment, std::make_unique<GlEngine>(context, Path::fragment),
                    identity, device.software});
  offers.push_back({EngineChoice::gl_compute, std::make_unique<GlEngine>(context, Path::compute),
                    identity, device.software});
  return offers;
}

std::vector<EngineOffer> offer_headless_engines() { return offer_engines(open_headless_context()); }

}  // namespace swingmap::gl
