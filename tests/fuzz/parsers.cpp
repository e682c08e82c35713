#include "tests/fuzz/parsers.hpp"

#include <cstdint>
#include <fstream>
#include <sstream>

#include "core/base/error.hpp"
#include "core/compute/fitting/convention.hpp"
#include "core/output/formats/html.hpp"
#include "core/output/formats/palette_file.hpp"
#include "core/output/formats/png.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/movie/storyboard.hpp"
#include "core/output/work/shard.hpp"
#include "core/output/work/work_folder.hpp"
#include "core/physics/systems/system.hpp"
#include "core/scene/obj_text.hpp"

namespace swingmap::testing {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

void try_number(const std::string& text) {
  const Number number = Number::parse(text);
  require(big(number).to_double() == number.value(), "a number's two precisions disagree");
}

void try_scene(const std::string& text) {
  const Scene scene = parse_scene(text, "scene");
  const std::string written = to_toml(scene);
  try {
    require(to_toml(parse_scene(written, "written")) == written,
            "a saved scene comes back changed");
  } catch (const InputError& error) {
    require(false, error.what());
  }
}

/// Its lines are equations, up to a line with just a |, and then a Lagrangian of x and y.
void try_system(const std::string& typed) {
  SystemText text;
  const std::size_t bar = typed.find("\n|\n");
  text[SystemText::equations] = typed.substr(0, bar);
  text[SystemText::parameters] = "a = 2\nb = 0.3";
  if (bar != std::string::npos) {
    text[SystemText::coordinates] = "x, y";
    text[SystemText::lagrangian] = typed.substr(bar + 3);
  }
  const System system(text);
  require(system.operations <= most_operations, "a system is past its limit");
  system.check_parameters(std::array{2.0, 0.3}.data());
}

void try_recording(const std::string& text) {
  const NumberTable table = parse_table(text);
  require(table.rows.front().size() == table.columns(), "a table's rows are ragged");
  const Model& model = find_model(text.size() % 2 == 0 ? "double" : "simple");
  Remarks remarks;
  const Recording recording = recording_in(table, model, {}, remarks);
  for (const Convention& convention : conventions_for(recording, {}, model))
    require(convention.applied_to(recording, model).values.cols() == std::ssize(model.angles),
            "a recording lacks an angle");
}

void try_tile(const std::string& bytes) {
  const WorkFolder work("fuzz-work", {}, "");
  // The heading of a folder with no facts, so that the fuzzer gets past it.
  std::ofstream("fuzz-work/parts/tile-000000", std::ios::binary)
      << "swingmap part 1 00000000 tile-000000\n"
      << bytes;
  std::vector<double> values(4);
  require(!work.fetch("tile", 0, values) || bytes.size() > 8, "a tile came from nothing");
  require(work.numbers_of("tile") == std::vector<long>{0}, "a tile is not listed");
}

}  // namespace

void try_parser(std::string_view input) {
  if (input.empty()) return;
  const std::string text(input.substr(1));
  std::istringstream stream(text);
  try {
    if (input[0] == 'n') try_number(text);
    if (input[0] == 'e') try_system(text);
    if (input[0] == 'o') require(!surface_of_obj(text).points.empty(), "a mesh has no points");
    if (input[0] == 'r') try_recording(text);
    if (input[0] == 'c')
      require(parse_palette(text, "own.gpl").stops.size() > 1, "a palette is bare");
    if (input[0] == 'p') scene_in_png(stream);
    if (input[0] == 'h')
      require(
          scene_in_html(scene_element(text)) == text && scene_in_html(text).size() < text.size(),
          "a page changes its scene");
    if (input[0] == 's') try_scene(text);
    if (input[0] == 'm') parse_manifest(text, "manifest");
    if (input[0] == 't') try_tile(text);
    if (input[0] == 'k') require(Shard::parse(text).index > 0, "a shard is not counted from 1");
    if (input[0] == 'w') swept(Scene(), {&text, 1});
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal gives no reason");
  }
}

}  // namespace swingmap::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  swingmap::testing::try_parser({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
