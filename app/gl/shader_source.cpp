#include "app/gl/shader_source.hpp"

#include <fmt/core.h>

#include "core/base/embedded.hpp"
#include "core/integrators/stepper.hpp"
#include "core/maps/map_rules.hpp"
#include "core/math/traced.hpp"
#include "core/models/model_list.hpp"

namespace swingmap::gl {
namespace {

/// Runs one step of the kernel on numbers that write down what is done to them.
template <class Equations, class Rule, class Scalar>
std::string trace_step(const Kernel& kernel) {
  using K = Traced<Scalar>;
  Stepper<Equations, K, ValueOf<Rule, K>> stepper(kernel.method, kernel.lossy,
                                                  K(Expression::input("real(step_length)", false)));
  for (std::size_t i = 0; i < stepper.constants.size(); ++i) {
    stepper.constants[i] = K(Expression::input(fmt::format("constants[{}]", i), false));
  }
  std::vector<K> record;
  for (std::size_t i = 0; i < kernel.record_size(); ++i) {
    record.emplace_back(Expression::input(fmt::format("record[{}]", i), true));
  }
  Rule::advance(record.data(), stepper);

  Listing listing;
  std::string results;
  for (std::size_t i = 0; i < record.size(); ++i) {
    results += fmt::format("  record[{}] = {};\n", i, listing.name_of(record[i].node()));
  }
  return fmt::format("{}\nvoid set_up() {{\n{}}}\n\nvoid take_step() {{\n{}{}}}\n", listing.globals,
                     listing.set_up, listing.step, results);
}

}  // namespace

std::string shader_file(std::string_view name) {
  return std::string(embedded_shaders()[find_named("shader", name, embedded_shaders())].bytes);
}

std::string step_shader(const Kernel& kernel, Path path, int lanes) {
  const std::string step = visit_equations(*kernel.model, [&]<class Equations>(Equations /*type*/) {
    return visit_rule(kernel.map, [&]<class Rule>(Rule /*type*/) {
      return kernel.single ? trace_step<Equations, Rule, float>(kernel)
                           : trace_step<Equations, Rule, double>(kernel);
    });
  });
  const int version = path == Path::compute ? 430 : (kernel.single ? 330 : 400);
  return fmt::format(
      "#version {} core\n#define DOUBLE {:d}\n#define LANES {}\n#define RECORD {}\n"
      "#define CONSTANTS {}\n#define OWN_CONSTANTS {:d}\n{}\n{}\n{}\n{}",
      version, !kernel.single, lanes, kernel.record_size(), kernel.model->constant_count,
      kernel.own_constants, shader_file("prelude.glsl"), step, shader_file("take_steps.glsl"),
      shader_file(path == Path::compute ? "step.comp" : "step.frag"));
}

}  // namespace swingmap::gl
