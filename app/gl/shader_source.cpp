#include "app/gl/shader_source.hpp"

#include <fmt/format.h>

#include "app/gl/storage.hpp"
#include "core/base/embedded.hpp"
#include "core/coupled/site.hpp"
#include "core/integrators/stepper.hpp"
#include "core/maps/map_rules.hpp"
#include "core/math/traced.hpp"
#include "core/models/model_list.hpp"

namespace swingmap::gl {
namespace {

template <class K>
std::vector<K> inputs(std::string_view pattern, std::size_t count, bool per_step) {
  std::vector<K> numbers;
  numbers.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    numbers.emplace_back(Expression::input(fmt::format(fmt::runtime(pattern), i), per_step));
  return numbers;
}

/// set_up() and take_step(), which leaves `record` in the shader's own.
template <class K>
std::string functions_for(const std::vector<K>& record) {
  Listing listing;
  std::string results;
  for (std::size_t i = 0; i < record.size(); ++i) {
    results += fmt::format("  record[{}] = {};\n", i, listing.name_of(record[i].node()));
  }
  return fmt::format("{}\nvoid set_up() {{\n{}}}\n\nvoid take_step() {{\n{}{}}}\n", listing.globals,
                     listing.set_up, listing.step, results);
}

/// Runs one step of the kernel, or one stage of a coupled one, on numbers that write down what is
/// done to them.
template <class K>
std::string trace_step(const Kernel& kernel) {
  const std::vector<K> constants = inputs<K>("constants[{}]", kernel.constant_count(), false);
  std::vector<K> record = inputs<K>("record[{}]", numbers_on_device(kernel), true);
  if (kernel.coupled) {
    const std::size_t size = kernel.record_size();
    const std::vector<K> neighbours = inputs<K>("neighbours[{}]", Side::count * size, true);
    const std::vector<K> stage = inputs<K>("stage_numbers[{}]", 5, true);
    visit_site(*kernel.model, [&]<class Equations>(Equations /*type*/) {
      take_stage<Equations>(
          record.data(), constants.data(),
          [&](std::size_t side, std::size_t i) { return neighbours[side * size + i]; },
          {stage[0], stage[1], stage[2], {stage[3], stage[4]}});
    });
    return functions_for(record);
  }
  visit_equations(*kernel.model, [&]<class Equations>(Equations /*type*/) {
    visit_rule(kernel.map, [&]<class Rule>(Rule /*type*/) {
      Stepper<Equations, K, ValueOf<Rule, K>> stepper(
          kernel.method, kernel.lossy, K(Expression::input("real(step_length)", false)));
      std::copy(constants.begin(), constants.end(), stepper.constants.begin());
      Rule::advance(record.data(), stepper);
    });
  });
  return functions_for(record);
}

}  // namespace

std::string shader_file(std::string_view name) {
  return std::string(embedded_shaders()[find_named("shader", name, embedded_shaders())].bytes);
}

std::string step_shader(const Kernel& kernel, Path path, int lanes) {
  const std::string step =
      kernel.single ? trace_step<Traced<float>>(kernel) : trace_step<Traced<double>>(kernel);
  const int version = path == Path::compute ? 430 : (kernel.single ? 330 : 400);
  return fmt::format(
      "#version {} core\n#define DOUBLE {:d}\n#define LANES {}\n#define RECORD {}\n"
      "#define CONSTANTS {}\n#define OWN_CONSTANTS {:d}\n#define COUPLED {:d}\n{}\n{}\n{}\n{}",
      version, !kernel.single, lanes, numbers_on_device(kernel), kernel.constant_count(),
      kernel.constants_stride() > 0, kernel.coupled, shader_file("prelude.glsl"), step,
      shader_file("take_steps.glsl"),
      shader_file(path == Path::compute ? "step.comp" : "step.frag"));
}

}  // namespace swingmap::gl
