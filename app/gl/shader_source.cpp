#include "app/gl/shader_source.hpp"

#include <fmt/format.h>

#include "core/base/embedded.hpp"
#include "core/graph/glsl.hpp"

namespace swingmap::gl {
namespace {

/// One step of the kernel, or one stage of a coupled one, over the names in prelude.glsl.
std::string step_functions(const Kernel& kernel) {
  std::vector<std::string> names;
  const auto array = [&](std::string_view name, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) names.push_back(fmt::format("real({}[{}])", name, i));
    return inputs(Op::lane, names.size() - count, count);
  };
  const KernelInputs in{
      array("record", kernel.working_size()), array("constants", kernel.constant_count()),
      array(kernel.coupled ? "stage_numbers" : "step_numbers", KernelInputs::clock_size),
      array("neighbours", Side::count * kernel.model->state_size)};
  const Graph graph{kernel_results(kernel, in), in.record.size()};
  // Drivers fuse as they see fit, and GLSL 3.30 has no fma().
  const swingmap::Program program(graph, {kernel.single ? Real::float32 : Real::float64});
  return glsl_functions(program, [&](const Instruction& input) {
    return input.op == Op::step ? "real(step_index)" : names[input.input()];
  });
}

}  // namespace

std::string shader_file(std::string_view name) {
  return std::string(embedded_shaders()[find_named("shader", name, embedded_shaders())].bytes);
}

std::string step_shader(const Kernel& kernel, Path path, int lanes) {
  const std::string step = step_functions(kernel);
  const int version = path == Path::compute ? 430 : (kernel.single ? 330 : 400);
  return fmt::format(
      "#version {} core\n#define DOUBLE {:d}\n#define LANES {}\n#define RECORD {}\n"
      "#define CONSTANTS {}\n#define OWN_CONSTANTS {:d}\n#define COUPLED {:d}\n{}\n{}\n{}\n{}",
      version, !kernel.single, lanes, kernel.working_size(), kernel.constant_count(),
      kernel.constants_stride() > 0, kernel.coupled, shader_file("prelude.glsl"), step,
      shader_file("take_steps.glsl"),
      shader_file(path == Path::compute ? "step.comp" : "step.frag"));
}

}  // namespace swingmap::gl
