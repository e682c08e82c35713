// Writes the shaders that step and colour to a folder, for glslangValidator or for reading.

#include <fmt/format.h>

#include <set>

#include "app/gl/shader_source.hpp"
#include "app/gl/textures.hpp"
#include "app/live/live_field.hpp"
#include "app/page/page.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/physics/systems/typed_model.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap {
namespace {

void write_shaders(const std::string& name, gl::Shading shading) {
  const Formula& formula = *shading.formula;
  if (shading.lanes * gl::layers_for(formula.graph.results.size(), formula.target) <= 8)
    write_file(name + ".frag", gl::shader_source(shading));
  shading.path = gl::Path::compute;
  write_file(name + ".comp", gl::shader_source(shading));
}

/// Writes the shaders that a GL engine would use for the passes that it is given.
class PassWriter final : public CpuEngine {
 public:
  void apply(const Pass& pass, const Area& area, Planes& target) override {
    if (seen_.insert(&pass.formula).second)
      write_shaders(fmt::format("pass-{}", seen_.size()), {&pass.formula, gl::Path::fragment});
    CpuEngine::apply(pass, area, target);
  }

 private:
  std::set<const Formula*> seen_;
};

void write_passes() {
  const OneThread here;
  PassWriter engine;
  const auto show = [&](Scene scene, bool as_miniatures) {
    scene.size = {8, 8};
    const auto plan = std::make_shared<const Plan>(Plan(scene).to_draw());
    Presentation presentation{.colouring = std::make_shared<const Colouring>(scene),
                              .is_automatic = !as_miniatures};
    if (as_miniatures) presentation.miniatures = {View(scene).region, {160, 160}};
    LiveField live(engine);
    live.show(plan, presentation);
    while (live.has_work()) live.catch_up(0.1);
    live.picture(true);
  };
  Scene scene;
  for (const std::string_view map : map_names(*Scene().model)) {
    scene.map = find_map(map);
    scene.precision = scene.precision == Precision::single ? Precision::full : Precision::single;
    show(scene, false);
  }
  show(Scene(), true);
  scene = Scene();
  scene.fade = Number(1.0);
  show(scene, false);
}

void write_steps() {
  const auto pendulums = std::ranges::count(all_models(), Layout::pendulum, &Model::layout);
  int variant = 0;
  for (const std::string_view map : map_names(*Scene().model)) {
    for (std::size_t i = 0; i <= integrators::all.size(); ++i) {
      const bool small_turns = i == integrators::all.size();
      for (const bool single : {true, false}) {
        // The remaining switches take turns, which covers each with every map and precision.
        ++variant;
        const Kernel kernel{all_models()[variant / 2 % pendulums],
                            find_map(map),
                            integrators::all.at(small_turns ? 0 : i),
                            variant % 5 == 0,
                            single,
                            variant % 4 < 2,
                            false,
                            false,
                            small_turns};
        const int lanes = single && small_turns ? 2 : 1;
        write_shaders(fmt::format("{}-{}", map, variant),
                      {&gl::step_formula(kernel), gl::Path::fragment, lanes, kernel.retires(),
                       kernel.adapts()});
      }
    }
  }
  for (const Model* model : all_models()) {
    if (model->layout == Layout::mesh) continue;
    const Kernel kernel{.model = model, .single = ++variant % 2 == 1, .coupled = true};
    write_shaders(fmt::format("coupled-{}", model->name),
                  {&gl::step_formula(kernel, variant % 3 == 0 ? Beyond::wrapped : Beyond::zero),
                   gl::Path::fragment});
  }
}

/// Those that docs/performance.md gives counts for.
void write_usual_steps() {
  for (const std::string words :
       {"map=state", "map=flip", "fade=1", "precision=double", "tolerance=1e-10"}) {
    const Kernel kernel = testing::plan_of(words).to_draw().kernel;
    write_shaders(
        "usual-" + replaced(words, "=", "-"),
        {&gl::step_formula(kernel), gl::Path::fragment, 1, kernel.retires(), kernel.adapts()});
  }
}

void write_typed_steps() {
  SystemText text;
  text[SystemText::equations] = "x' = exp(-x) + log(2 + x^2) + tanh(x) + abs(x)^0.3";
  for (const int lanes : {0, 1, 2}) {
    const ModelRef model = typed_model(text);
    const Kernel kernel{.model = model, .single = lanes > 0};
    write_shaders(fmt::format("typed-{}", lanes),
                  {&gl::step_formula(kernel), gl::Path::fragment, std::max(lanes, 1)});
  }
}

void write_page_shaders() {
  for (const Map* map : {&maps::state, &maps::flip, &maps::lyapunov}) {
    Scene scene;
    scene.map = map;
    scene.fade = Number(1.0);
    if (map == &maps::flip) set_axes(scene, "theta1", "m2");
    const PageShaders shaders(PagePlan(scene).plan);
    write_file("page.vert", shaders.cover);
    write_file(fmt::format("page-{}-step.frag", map->name), shaders.step);
    write_file(fmt::format("page-{}-paint.frag", map->name), shaders.paint);
  }
}

}  // namespace
}  // namespace swingmap

int main(int argc, char** argv) try {
  const std::filesystem::path folder = argc > 1 ? argv[1] : "shaders";
  std::filesystem::create_directories(folder);
  std::filesystem::current_path(folder);
  swingmap::write_file("cover.vert", swingmap::gl::shader_file("cover.vert"));
  swingmap::write_file("double_pendulum_rk4.frag", swingmap::testing::default_shader());
  swingmap::write_steps();
  swingmap::write_usual_steps();
  swingmap::write_typed_steps();
  swingmap::write_passes();
  swingmap::write_page_shaders();
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
