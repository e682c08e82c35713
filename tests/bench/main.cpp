#include <set>

#include "app/gl/shader_source.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

double multiplies_in(const Kernel& kernel) {
  const std::string source = gl::shader_source({&gl::step_formula(kernel), gl::Path::fragment});
  const std::size_t start = source.find("void take_step()");
  const std::string step = source.substr(start, source.find("\n}", start) - start);
  return static_cast<double>(std::count(step.begin(), step.end(), '*'));
}

}  // namespace swingmap::bench

int main(int argc, char** argv) try {
  using namespace swingmap;
  const std::string plot_path =
      std::filesystem::absolute(argv[0]).replace_filename("work-accuracy.png");
  const testing::ScratchHome home;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // The first needs a process that has compiled nothing yet.
  constexpr std::array<std::string_view, 16> names{
      "start",  "gl",   "cpu",    "accuracy", "scale",       "deep",   "models", "volume",
      "poster", "live", "window", "typed",    "instruments", "python", "shore",  "zoom"};
  std::set<std::size_t> chosen;
  for (const char* word : std::span(argv + 1, argv + argc))
    chosen.insert(find_name("benchmark", word, names));
  const std::array<std::function<void()>, 16> tables{
      bench::start_tables,      bench::gl_tables,
      bench::cpu_tables,        [&] { bench::accuracy_tables(plot_path); },
      bench::scale_tables,      bench::deep_tables,
      bench::model_tables,      bench::volume_tables,
      bench::poster_tables,     bench::live_tables,
      bench::window_tables,     bench::typed_tables,
      bench::instrument_tables, bench::python_tables,
      bench::shore_tables,      bench::zoom_tables};
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (chosen.empty() || chosen.contains(i)) tables.at(i)();
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
