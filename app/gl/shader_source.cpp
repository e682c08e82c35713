#include "app/gl/shader_source.hpp"

#include <fmt/format.h>

#include "app/gl/textures.hpp"
#include "core/base/embedded.hpp"
#include "core/graph/glsl.hpp"

namespace swingmap::gl {
namespace {

/// An input's value, over the names in prelude.glsl.
std::string fetch_of(const Formula& formula, const Formula::Input& input) {
  const std::size_t port = input.port;
  if (input.number < 0)
    return fmt::format("fract(position{}).{}", port,
                       input.number == Formula::Input::across ? 'x' : 'y');
  const Beyond beyond = formula.ports[port].beyond;
  const std::string at =
      fmt::format("{0}, at{0} + ivec2({1}, {2})", port, input.beside.column, input.beside.row);
  const std::string number =
      fmt::format("scalar(number_in(port{}, {}({}), {}))", port,
                  beyond == Beyond::wrapped ? "wrapped" : "nearest", at, input.number);
  return beyond == Beyond::zero ? fmt::format("is_inside({}) ? {} : scalar(0)", at, number)
                                : number;
}

/// Inputs that are fed back live in `record`.
std::string variable_of(const Formula& formula, std::size_t input) {
  return fmt::format("{}[{}]", input < formula.graph.carried ? "record" : "inputs", input);
}

std::string load_function(const Formula& formula, const swingmap::Program& program) {
  constexpr std::array samplers{"sampler2DArray", "usampler2DArray", "sampler2D"};
  std::string uniforms;
  std::string body;
  for (std::size_t port = 0; port < formula.ports.size(); ++port) {
    uniforms +=
        fmt::format("uniform {} port{};\n",
                    samplers.at(static_cast<std::size_t>(formula.ports[port].format)), port);
    body += fmt::format(
        "  vec2 position{0} = position_in({0}, cell);\n"
        "  ivec2 at{0} = ivec2(floor(position{0}));\n",
        port);
  }
  for (const Instruction& now : program.instructions) {
    if (now.op != Op::lane) continue;
    body += fmt::format("  lane_of({}, lane) = {};\n", variable_of(formula, now.input()),
                        fetch_of(formula, formula.inputs[now.input()]));
  }
  return fmt::format("{}\nvoid load(int lane, ivec2 cell) {{\n{}}}\n", uniforms, body);
}

Formula stepping(const Kernel& kernel, Beyond edges) {
  Formula formula(kernel.single);
  formula.target = format_for(kernel.single);
  const std::size_t records = formula.add_port(formula.target, edges);
  KernelInputs in{.record = formula.read(records, 0, kernel.working_size()),
                  .clock = formula.share(KernelInputs::clock_size)};
  in.constants = kernel.constants_stride() > 0
                     ? formula.read(formula.add_port(formula.target), 0, kernel.constant_count())
                     : formula.share(kernel.constant_count());
  for (std::size_t side = 0; kernel.coupled && side < Side::count; ++side) {
    in.neighbours = joined(
        in.neighbours, formula.read(records, 0, kernel.model->state_size, Side::offsets.at(side)));
  }
  formula.graph.results = kernel_results(kernel, in, &formula.graph.labels);
  formula.graph.carried = kernel.coupled ? 0 : in.record.size();
  return formula;
}

}  // namespace

std::string shader_file(std::string_view name) {
  return std::string(embedded_shaders()[find_named("shader", name, embedded_shaders())].bytes);
}

std::string shader_source(const Shading& shading) {
  const Formula& formula = *shading.formula;
  // Drivers fuse as they see fit, and GLSL 3.30 has no fma().
  const swingmap::Program program(formula.graph, {formula.single ? Real::float32 : Real::float64});
  const std::string functions = glsl_functions(program, [&](const Instruction& input) {
    if (input.op == Op::lane) return variable_of(formula, input.input());
    return input.op == Op::step ? "real(step_index)"
                                : fmt::format("real(shared_numbers[{}])", input.input());
  });
  const bool doubles = !formula.single || formula.target == Format::full ||
                       std::ranges::count(formula.ports, Format::full, &Formula::Port::format) > 0;
  const bool computes = shading.path == Path::compute;
  // An array can't be empty.
  const auto room = [](std::size_t count) { return std::max<std::size_t>(count, 1); };
  std::string outputs;
  int output_count = shading.lanes * layers_for(program.results.size(), formula.target);
  // WebGL2 promises only four draw buffers. A page makes a shader for each further four layers, by
  // changing FIRST_LAYER.
  if (shading.for_web) output_count = std::min(output_count, 4);
  for (int i = 0; i < output_count; ++i) outputs += fmt::format(" action({})", i);
  const char* const version =
      shading.for_web ? "300 es" : (computes ? "430 core" : (doubles ? "400 core" : "330 core"));
  std::string source = fmt::format(
      "#version {}\n#define OUTPUTS {}\n#define FIRST_LAYER 0\n"
      "#define EACH_OUTPUT(action){}\n#define DOUBLE {:d}\n#define DOUBLES {:d}\n"
      "#define LANES {}\n#define PORTS {}\n#define INPUTS {}\n#define SHARED {}\n"
      "#define RESULTS {}\n#define TARGET {}\n#define STEPS {:d}\n#define RETIRES {:d}\n"
      "#define ADAPTS {:d}\n{}\n{}\n{}\n{}\n{}",
      version, output_count, outputs, !formula.single, doubles, shading.lanes,
      room(formula.ports.size()), room(formula.inputs.size()), room(formula.shared_count),
      program.results.size(), static_cast<int>(formula.target), program.carried > 0,
      shading.retires, shading.adapts, shader_file("prelude.glsl"), load_function(formula, program),
      functions, shader_file("compute_cell.glsl"),
      shader_file(computes ? "pass.comp" : "pass.frag"));
  // Some drivers refuse other letters even in comments, which may name a typed system's variables.
  std::ranges::replace_if(
      source, [](unsigned char byte) { return byte > 127; }, '?');
  return source;
}

const Formula& step_formula(const Kernel& kernel, Beyond edges) {
  return kernel.model->memo.get(std::pair(kernel.as_compiled(), edges),
                                [&] { return stepping(kernel.as_compiled(), edges); });
}

}  // namespace swingmap::gl
