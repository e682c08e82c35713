// Writes every stepping shader to a folder, for glslangValidator or for reading.

#include <fmt/format.h>

#include "app/gl/shader_source.hpp"
#include "app/gl/storage.hpp"
#include "core/base/files.hpp"

int main(int argc, char** argv) try {
  using namespace swingmap;
  const std::filesystem::path folder = argc > 1 ? argv[1] : "shaders";
  std::filesystem::create_directories(folder);
  write_file(folder / "cover.vert", gl::shader_file("cover.vert"));
  const auto pendulums = std::ranges::count(all_models(), Layout::pendulum, &Model::layout);
  int variant = 0;
  for (const std::string_view map : map_names()) {
    for (const Method method : {Method::rk4_small_turns, Method::rk4, Method::dop853}) {
      for (const bool single : {true, false}) {
        // The remaining switches take turns, which covers each with every map and precision.
        ++variant;
        const Kernel kernel{all_models()[variant / 2 % pendulums],
                            find_map(map),
                            method,
                            variant % 5 == 0,
                            single,
                            variant % 4 < 2};
        const int lanes = single && method == Method::rk4_small_turns ? 2 : 1;
        const std::string name = fmt::format("{}-{}", map, variant);
        if (gl::attachments_for(kernel, lanes) <= 8) {
          write_file(folder / (name + ".frag"), gl::step_shader(kernel, gl::Path::fragment, lanes));
        }
        write_file(folder / (name + ".comp"), gl::step_shader(kernel, gl::Path::compute, lanes));
      }
    }
  }
  for (const Model* model : all_models()) {
    const Kernel kernel{.model = model, .single = ++variant % 2 == 1, .coupled = true};
    if (model->name == "elastic") continue;
    write_file(folder / fmt::format("coupled-{}.frag", model->name),
               gl::step_shader(kernel, gl::Path::fragment, 1));
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
