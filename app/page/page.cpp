#include "app/page/page.hpp"

#include <fmt/ranges.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "app/gl/shader_source.hpp"
#include "app/page/page_graphs.hpp"
#include "core/base/embedded.hpp"
#include "core/base/error.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/resident/readout.hpp"
#include "core/graph/javascript.hpp"
#include "core/output/colour/resident_map.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/draw/map_axes.hpp"
#include "core/output/draw/sketch.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/formats/html.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/formats/stb_pictures.hpp"
#include "core/plan/domains/domain.hpp"

namespace swingmap {
namespace {

std::string_view page_file(std::string_view name) {
  return embedded_page_files()[find_named("file", name, embedded_page_files())].bytes;
}

std::string without_comments(std::string_view shader) {
  std::string code;
  for (const std::string& line : split(shader, "\n")) {
    if (!line.empty() && !line.starts_with("//")) code += line.substr(0, line.find("//")) + '\n';
  }
  return code;
}

/// Of a picture's file.
std::string base_64(std::string bytes) {
  // Whole groups of three need no padding, and readers stop at the picture's own end.
  bytes.resize((bytes.size() + 2) / 3 * 3);
  using namespace boost::archive::iterators;
  using Base64 = base64_from_binary<transform_width<const char*, 6, 8>>;
  return {Base64(bytes.data()), Base64(bytes.data() + bytes.size())};
}

/// Its pixels are the table's entries, 256 to a row.
Image table_picture(const Colouring& colouring) {
  const std::vector<float>& table = *colouring.table();
  Image image(256, static_cast<int>((table.size() + 255) / 256));
  std::ranges::transform(table, image.pixels.begin(), unpacked_colour);
  return image;
}

/// It is shown at half this size.
Image key_picture(const Scene& scene, const Colouring& colouring) {
  constexpr float em = 26;
  const glm::ivec2 size(key_size(colouring) * em);
  Image image(size.x, size.y, ink::paper);
  draw_on(image, em, [&](Canvas& canvas) { draw_key(canvas, {0, 0}, scene, colouring); });
  return image;
}

/// What is seen until the browser has done better, or if it can't.
Image still_picture(const Plan& original, const Progress& progress) {
  constexpr double most_cells = 250'000;
  Scene scene = original.settled_scene();
  fix_spans(scene);
  const glm::ivec2 size(
      glm::ceil(as_vector(scene.size) *
                std::min(1.0, std::sqrt(most_cells / static_cast<double>(scene.size.count())))));
  scene.size = {size.x, size.y};
  scene.supersample = scene.cell_size = 1;
  scene.show_axes = scene.energy_contours = scene.flip_boundary = false;
  CpuEngine engine;
  return draw_image(Plan(scene), engine, progress);
}

template <class Numbers>
std::string javascript_list(const Numbers& numbers) {
  std::string list;
  for (const double number : numbers) list += javascript_number(number) + ", ";
  return "[" + list + "]";
}

/// The script's `scene`, which holds nothing that a user typed.
std::string scene_object(const PagePlan& page, const Colouring& colouring) {
  const Plan& plan = page.plan;
  const Scene& scene = plan.scene;
  const Model& model = *scene.model;
  const Region& region = plan.view.region;
  const StartGraphs starts(plan);
  const bool is_portrait = model.has.drawing.kinds.empty();
  std::vector<double> kinds;
  for (const auto kind : model.has.drawing.kinds) kinds.push_back(static_cast<double>(kind));
  if (is_portrait) kinds = {static_cast<double>(Shape::Kind::point)};
  std::vector<double> paint_inputs = readout_inputs(plan, {}, false);
  const std::size_t log_gap_at = paint_inputs.size() + shading::Tuning<double>::place_of_log_gap;
  std::ranges::copy(colouring.tuning(), std::back_inserter(paint_inputs));
  const auto along_axes = [](const auto& number) {
    return javascript_list(std::array{number(0), number(1)});
  };
  const auto number = [](auto value) { return javascript_number(static_cast<double>(value)); };
  const std::vector<std::pair<std::string_view, std::string>> members{
      {"centre",
       along_axes([&](int i) { return region.rotation.undone(region.centre).at(i).to_double(); })},
      {"rotation", javascript_list(std::array{region.rotation.cos, region.rotation.sin})},
      {"span", along_axes([&](int i) { return region.span[i]; })},
      {"cell", along_axes([&](int i) { return plan.view.cell[i]; })},
      {"leastMagnitude", along_axes([&](int i) { return plan.view.least_magnitude(i); })},
      {"shownPerUnit",
       along_axes([&](int i) { return shown_per_unit(scene.axis(i), scene.angle_unit); })},
      {"roams", fmt::to_string(page.roams())},
      {"isShore", fmt::to_string(scene.map->deepens)},
      {"smooths", fmt::to_string(page.original.scene.supersample > 1)},
      {"time", number(scene.time.value())},
      {"endTime", number(scene.last_time() > 0 ? scene.last_time() : Scene().time.value())},
      {"dt", number(plan.dt.value())},
      {"recordSize", number(plan.kernel.record_size())},
      {"fixedSize", number(starts.cell.size() - plan.kernel.record_size())},
      {"swingSize", number(starts.swing.size() - 1)},
      {"constants",
       javascript_list(
           std::span(plan.constants.data(), plan.kernel.own_constants ? 0 : model.constant_count))},
      {"paintInputs", javascript_list(paint_inputs)},
      {"logGapAt", number(log_gap_at)},
      {"shapes", javascript_list(kinds)},
      {"figureKind", model.has.arms ? "'arms'" : (is_portrait ? "'portrait'" : "'drawing'")},
      {"startCell", javascript_function(starts.cell)},
      {"startSwing", javascript_function(starts.swing)},
      {"stepSwing", javascript_function(swing_step_graph(plan))},
      {"figure", javascript_function(figure_graph(model))}};
  std::string object;
  for (const auto& [name, value] : members) object += fmt::format("{}: {},\n", name, value);
  return "const scene = {\n" + object + "};\n";
}

/// Such as "θ₁ (start angle of the upper arm)".
std::string axis_meaning(const Scene& scene, std::size_t axis) {
  const Variable& variable = scene.axis(axis);
  const bool has_words = scene.model->has.text == nullptr;
  return titled(variable.label, has_words ? lower_case(split(variable.help, ",;").front()) : "");
}

/// What the colours say.
std::string meaning_of(const Scene& scene, const Colouring& colouring, const char* thing) {
  if (!scene.map->is_state())
    return "Its colour: " + replaced(std::string(scene.map->help), "pendulum", thing);
  const auto label = [&](std::size_t side) {
    return scene.model->variables[colouring.rule().channels.at(side)].label;
  };
  return fmt::format("Its colour shows its {}{}{} at the time on the clock", label(0),
                     colouring.rule().is_ramp() ? "" : " and ",
                     colouring.rule().is_ramp() ? "" : label(1));
}

std::string axis_attributes(const Scene& scene, std::size_t axis) {
  const Variable& variable = scene.axis(axis);
  return fmt::format(R"(data-name{0}="{1}" data-unit{0}="{2}")", axis, html_text(variable.label),
                     (is_in_degrees(variable, scene.angle_unit) ? "" : " ") +
                         html_text(shown_unit(variable, scene.angle_unit)));
}

}  // namespace

PageShaders::PageShaders(const Plan& plan)
    : cover(replaced(without_comments(gl::shader_file("cover.vert")), "330 core", "300 es")) {
  step = without_comments(gl::shader_source({.formula = &gl::step_formula(plan.kernel),
                                             .path = gl::Path::fragment,
                                             .retires = plan.kernel.retires(),
                                             .for_web = true}));
  const Formula painting = page_paint_formula(plan, Colouring(plan.scene));
  paint = without_comments(
      gl::shader_source({.formula = &painting, .path = gl::Path::fragment, .for_web = true}));
}

std::string web_page(const PagePlan& page, const Progress& progress) {
  const Scene& scene = page.plan.scene;
  const Model& model = *scene.model;
  const Colouring colouring(scene);
  const PageShaders shaders(page.plan);
  std::string script = scene_object(page, colouring);
  for (const char* name :
       {"gpu.js", "field.js", "player.js", "swing.js", "gestures.js", "address.js", "page.js"})
    script += page_file(name);

  const std::string title = !scene.title.empty() ? scene.title
                                                 : (model.has.arms ? "Every pixel is a pendulum"
                                                                   : std::string(model.title));
  const std::array labels = portrait_labels(model);
  const std::string caption = model.has.drawing.kinds.empty()
                                  ? fmt::format("Across: {}. Up: {}.", labels[0], labels[1])
                                  : "";
  const char* const thing = model.has.arms ? "pendulum" : "run";
  const std::string still = base_64(jpeg_bytes(still_picture(page.original, progress), 80));
  std::string html = fmt::format(
      fmt::runtime(page_file("page.html")), fmt::arg("version", SWINGMAP_VERSION),
      fmt::arg("title", html_text(title)), fmt::arg("notes", html_text(scene.notes)),
      fmt::arg("thing", thing), fmt::arg("caption", html_text(caption)),
      fmt::arg("across", html_text(axis_meaning(scene, 0))),
      fmt::arg("up", html_text(axis_meaning(scene, 1))),
      fmt::arg("kind",
               model.has.text == nullptr ? html_text(fmt::format(": {}", model.summary)) : ""),
      fmt::arg("meaning", html_text(meaning_of(scene, colouring, thing))), fmt::arg("still", still),
      fmt::arg("turned", page.plan.view.region.rotation.is_none() ? "" : " The view is turned."),
      fmt::arg("fading", fades(scene) ? "It fades to dark where neighbours have parted." : ""),
      fmt::arg("key", base_64(png_bytes(key_picture(scene, colouring)))),
      fmt::arg("drift", html_text(page.drift)),
      fmt::arg("axes", axis_attributes(scene, 0) + " " + axis_attributes(scene, 1)),
      fmt::arg("scene", scene_element(to_toml(page.original))),
      fmt::arg("style", page_file("page.css")),
      fmt::arg("table", base_64(png_bytes(table_picture(colouring)))),
      fmt::arg("cover", shaders.cover), fmt::arg("step", shaders.step),
      fmt::arg("paint", shaders.paint), fmt::arg("script", script));
  if (html.size() - still.size() < most_page_bytes) return html;
  throw InputError(
      "with these equations a page would take {} kB, and the limit is {}. Choose the state map "
      "with no fading and the rk4 integrator, or share a movie.",
      html.size() / 1000, most_page_bytes / 1000);
}

}  // namespace swingmap
