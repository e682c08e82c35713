#include "core/scene/settings.hpp"

#include <fmt/ranges.h>

#include "core/base/files.hpp"
#include "core/scene/needs.hpp"
#include "core/scene/obj_text.hpp"
#include "core/scene/spellings.hpp"

namespace swingmap {
namespace {

using namespace spellings;
using Rule = InMovie::Rule;

template <class Items, class Name>
std::string listed(const Items& items, Name name_of) {
  std::string text;
  for (const auto& item : items)
    text += fmt::format("{}{}", text.empty() ? "" : ", ", std::invoke(name_of, item));
  return text;
}

void read_model(Scene& scene, std::string_view text) { set_model(scene, find_model(text)); }

void read_mesh(Scene& scene, std::string_view text) {
  constexpr std::size_t most_bytes = 1 << 24;
  const bool is_inline = text.find('\n') != std::string_view::npos;
  if (!is_inline && extension_of(text) != ".obj") {
    constexpr std::array<std::string_view, 2> shapes{"sheet", "ball"};
    scene.mesh = shapes.at(find_name("shape, and not an .obj file:", text, shapes));
    return;
  }
  const std::string obj = is_inline ? std::string(text) : read_input(text, most_bytes);
  if (obj.size() == most_bytes)
    throw InputError("{} is over 16 MiB. Export a coarser one.", in_quotes(text));
  scene.mesh = obj_text_of(surface_of_obj(obj));
}

void read_axes(Scene& scene, std::string_view text) {
  const auto names = two_of(text, ",", "theta1,theta2");
  set_axes(scene, names[0], names[1]);
}

void read_center(Scene& scene, std::string_view text) {
  const auto point = two_of(text, ",", "2.2,120deg");
  for (std::size_t axis = 0; axis < 2; ++axis)
    assign(scene.values, *scene.model, scene.axes[axis], Number::parse(point[axis]));
}

void read_width(Scene& scene, std::string_view text) {
  scene.width = is_auto(text) ? std::nullopt : std::optional(above_zero(text));
  scene.height.reset();
}

void read_solve(Scene& scene, std::string_view text) {
  scene.solve.clear();
  if (is_auto(text)) return;
  const std::size_t index = scene.model->index_of(text);
  if (index >= scene.model->shown_size || scene.model->variables[index].is_angle())
    throw InputError("{} is not a speed. Name one.", in_quotes(text));
  scene.solve = scene.model->variables[index].name;
}

void read_size(Scene& scene, std::string_view text) {
  std::string plain(text);
  constexpr std::string_view times = "×";
  if (const auto at = plain.find(times); at != std::string::npos)
    plain.replace(at, times.size(), "x");
  const auto sides = two_of(plain, "xX,", "350x350");
  scene.size = {static_cast<int>(parse_whole(sides[0], 1, most_cells_across)),
                static_cast<int>(parse_whole(sides[1], 1, most_cells_across))};
}

void read_volume(Scene& scene, std::string_view text) {
  const auto side = static_cast<int>(parse_whole(text, 0, most_volume_side));
  scene.volume = side > 0 ? std::optional(side) : std::nullopt;
}

void read_integrator(Scene& scene, std::string_view text) {
  std::vector<std::string_view> names{"auto"};
  for (const Integrator* integrator : integrators::all) names.push_back(integrator->name);
  const std::size_t found = find_name("integrator", text, names);
  scene.integrator = found == 0 ? nullptr : integrators::all.at(found - 1);
}

void read_map(Scene& scene, std::string_view text) {
  const Map* const map = find_map(text);
  if (std::exchange(scene.map, map) == map) return;
  scene.range.reset();
  scene.scale = Scale::automatic;
}

void read_colour_by(Scene& scene, std::string_view text) {
  scene.colour_by.clear();
  if (is_auto(text)) return;
  for (const std::string& name : two_of(text, ",", "theta1,omega1")) {
    const std::size_t index = scene.model->index_of(name);
    if (index >= scene.model->shown_size)
      throw InputError("{} never changes. Choose variables that move.", in_quotes(name));
    scene.colour_by.emplace_back(scene.model->variables[index].name);
  }
}

void read_range(Scene& scene, std::string_view text) {
  if (is_auto(text)) return scene.range.reset();
  const auto ends = two_of(text, ",", "0,2");
  const std::array<Number, 2> range{Number::parse(ends[0]), Number::parse(ends[1])};
  const double span = range[1].value() - range[0].value();
  if (!(span > 0 && std::isfinite(span)))
    throw InputError("{} does not rise. Put the lower end first.", in_quotes(text));
  scene.range = range;
}

template <class Value>
InMovie taken(Rule rule, Value Scene::*member) {
  return {rule, [=](Scene& scene, const Scene& key) { scene.*member = key.*member; }};
}

/// For a Number, or an array of them.
template <class Value>
InMovie blended(Rule rule, Value Scene::*member) {
  const auto numbers_in = [=](auto& scene) {
    if constexpr (std::is_same_v<Value, Number>) {
      return std::span(&(scene.*member), 1);
    } else {
      return std::span(scene.*member);
    }
  };
  InMovie in_movie = taken(rule, member);
  in_movie.get = [=](const Scene& scene) {
    const auto own = numbers_in(scene);
    return std::vector<Number>(own.begin(), own.end());
  };
  in_movie.set = [=](Scene& scene, std::span<const Number> given) {
    std::ranges::copy(given, numbers_in(scene).begin());
  };
  return in_movie;
}

InMovie blended_energy() {
  InMovie in_movie = taken(Rule::by_amount, &Scene::energy);
  in_movie.get = [](const Scene& scene) {
    return scene.energy ? std::vector{*scene.energy} : std::vector<Number>();
  };
  in_movie.set = [](Scene& scene, std::span<const Number> given) {
    scene.energy = given.empty() ? std::nullopt : std::optional(given[0]);
  };
  return in_movie;
}

/// A range means nothing to another map.
void take_range(Scene& scene, const Scene& key) {
  if (scene.map == key.map) scene.range = key.range;
}

/// Those that say which pendulums there are.
std::vector<Setting> layout_settings() {
  const InMovie as_first{Rule::as_first};
  const InMovie must_agree{Rule::must_agree};
  return {
      {words("title", "TEXT", "A name for the scene", &Scene::title), Effect::none, as_first,
       Topic::label, needs::nothing},
      {words("notes", "TEXT", "A description or credit", &Scene::notes), Effect::none, as_first,
       Topic::label, needs::nothing},
      {Spelling("model", "NAME", Form::text,
                "The kind of pendulum: " + listed(all_models(), &Model::name), read_model,
                [](const Scene& scene) {
                  return std::string(scene.model->has.text != nullptr ? "" : scene.model->name);
                }),
       Effect::motion, must_agree, Topic::system, needs::nothing},
      {Spelling("mesh", "SHAPE", Form::lines,
                "The mesh model's shape: sheet, ball, or an .obj file, which the scene then holds",
                read_mesh,
                [](const Scene& scene) {
                  return scene.model->layout == Layout::mesh ? scene.mesh : "";
                }),
       Effect::motion, must_agree, Topic::system, needs::mesh},
      {Spelling("axes", "X,Y", Form::list,
                "The two start values or parameters that vary across the map", read_axes,
                [](const Scene& scene) { return scene.axes[0] + "," + scene.axes[1]; }),
       Effect::motion, must_agree, Topic::start, needs::pendulums},
      {Spelling("center", "X,Y", Form::list, "The middle of the view: sets the two axis variables",
                read_center, [](const Scene& /*scene*/) { return ""; }),
       Effect::sampling, InMovie{Rule::with_view}, Topic::start, needs::pendulums},
      {Spelling("width", "W", Form::number, "The view's span along x; alone, it makes cells square",
                read_width,
                [](const Scene& scene) { return scene.width ? scene.width->text() : ""; }),
       Effect::sampling, taken(Rule::with_view, &Scene::width), Topic::view, needs::pendulums},
      {optional_number("height", "H", "The view's span along y", &Scene::height, above_zero),
       Effect::sampling, taken(Rule::with_view, &Scene::height), Topic::view,
       needs::flat_pendulums},
      {amount("rotate", "ANGLE", "Turns the view's own x axis anticlockwise, about its centre (0)",
              &Scene::rotate, within(-1e3, 1e3)),
       Effect::sampling, blended(Rule::by_amount, &Scene::rotate), Topic::view,
       needs::separate_pendulums},
      {amount("skew", "S", "Stretches the view along its own y axis, doubling it S times (0)",
              &Scene::skew, within(-most_skew, most_skew)),
       Effect::sampling, blended(Rule::by_amount, &Scene::skew), Topic::view,
       needs::separate_pendulums},
      {optional_number("energy", "E", "Give every cell this energy, by setting one of its speeds",
                       &Scene::energy, Number::parse),
       Effect::motion, blended_energy(), Topic::start, needs::nothing},
      {Spelling("solve", "NAME", Form::text,
                "The speed that the energy sets (the first that is not an axis)", read_solve,
                [](const Scene& scene) { return scene.solve; }),
       Effect::motion, must_agree, Topic::start, needs::slice},
      {Spelling("size", "WxH", Form::text, "Pendulums across and down (350x350)", read_size,
                [](const Scene& scene) {
                  return fmt::format("{}x{}", scene.size.columns, scene.size.rows);
                }),
       Effect::sampling_and_picture, as_first, Topic::size, needs::nothing},
      {amount("coupling", "K",
              "The stiffness of springs that join each arm to its four neighbours', in N·m/rad (0)",
              &Scene::coupling, within(0, 1e12)),
       Effect::motion, blended(Rule::by_amount, &Scene::coupling), Topic::system, needs::nothing},
      {choice("edges", "What lies beyond a coupled field or lattice", &Scene::edges, edge_names),
       Effect::motion, must_agree, Topic::ends, needs::edges},
      {Spelling(
           "volume", "N", Form::number,
           "Show the triple pendulum's cube of start angles, N cells along each edge; 0 for a "
           "slice",
           read_volume,
           [](const Scene& scene) { return scene.volume ? std::to_string(*scene.volume) : ""; }),
       Effect::sampling, must_agree, Topic::map, needs::nothing},
      {numbers(
           "turn", "AROUND,UP",
           "The direction that a volume or mesh is seen from, as two angles such as 30deg,20deg",
           &Scene::turn, within(-1e3, 1e3)),
       Effect::picture, blended(Rule::by_amount, &Scene::turn), Topic::look, needs::camera},
      {Spelling(
           "volume-zoom", "FACTOR", Form::number, "How much a volume or mesh is magnified (1)",
           [](Scene& scene, std::string_view text) { scene.volume_zoom = within(0.25, 64)(text); },
           [](const Scene& scene) {
             return scene.volume_zoom.value() != 1 ? scene.volume_zoom.text() : "";
           }),
       Effect::picture, blended(Rule::by_factor, &Scene::volume_zoom), Topic::look, needs::camera},
      {numbers("cut", "X,Y,Z",
               "The share of a volume that is kept along each axis, from its low end", &Scene::cut,
               within(0, 1)),
       Effect::picture, blended(Rule::by_amount, &Scene::cut), Topic::look, needs::volume},
  };
}

/// Those that say how they are run.
std::vector<Setting> run_settings() {
  const InMovie as_first{Rule::as_first};
  return {
      {Spelling(
           "time", "T", Form::number, "Simulated seconds (10)",
           [](Scene& scene, std::string_view text) { scene.time = seconds(text); },
           [](const Scene& scene) { return scene.time.text(); }),
       Effect::sampling, blended(Rule::by_amount, &Scene::time), Topic::time, needs::nothing},
      {optional_number("end-time", "T", "Where the window's timeline ends, in seconds",
                       &Scene::end_time, seconds),
       Effect::picture, taken(Rule::settled, &Scene::end_time), Topic::look, needs::timeline},
      {amount("skip", "T",
              "Seconds at the start that exponents, sections and attractors leave out (0)",
              &Scene::skip, seconds),
       Effect::motion, as_first, Topic::transient, needs::transient},
      {optional_number("dt", "STEP",
                       "Seconds a step; auto tries a few of the pendulums, and takes one that "
                       "keeps their energy",
                       &Scene::dt, above_zero),
       Effect::motion, taken(Rule::settled, &Scene::dt), Topic::step, needs::nothing},
      {Spelling("integrator", "NAME", Form::text,
                "The rule for each step: auto, " + listed(integrators::all, &Integrator::name),
                read_integrator,
                [](const Scene& scene) {
                  return std::string(scene.integrator != nullptr ? scene.integrator->name : "");
                }),
       Effect::motion, taken(Rule::settled, &Scene::integrator), Topic::accuracy, needs::nothing},
      {optional_number("tolerance", "E",
                       "The error allowed in each step of the adaptive integrator (1e-7)",
                       &Scene::tolerance, within(1e-15, 1e-2)),
       Effect::motion, taken(Rule::settled, &Scene::tolerance), Topic::accuracy, needs::nothing},
      {choice("engine", "What does the computing", &Scene::engine, engine_names), Effect::none,
       as_first, Topic::engine, needs::nothing},
      {choice("precision", "The size of the numbers", &Scene::precision, precision_names),
       Effect::motion, taken(Rule::settled, &Scene::precision), Topic::precision, needs::nothing},
      {Spelling("map", "NAME", Form::text,
                fmt::format("What each pixel shows: {}", fmt::join(map_names(), ", ")), read_map,
                [](const Scene& scene) { return std::string(scene.map->name); }),
       Effect::motion_and_picture, as_first, Topic::map, needs::nothing},
      {Spelling(
           "nudge", "ANGLE", Form::number, "How far the divergence map's twin starts away (1e-4)",
           [](Scene& scene, std::string_view text) { scene.nudge = above_zero(text); },
           [](const Scene& scene) {
             const bool matters = scene.map->has(Part::nudged_twin) || scene.nudge != Scene().nudge;
             return matters ? scene.nudge.text() : "";
           }),
       Effect::motion, blended(Rule::by_factor, &Scene::nudge), Topic::map, needs::twin},
  };
}

std::vector<Setting> look_settings() {
  const InMovie as_first{Rule::as_first};
  return {
      {words("palette", "NAME",
             "A .gpl or .map file, one of the scene's own palettes, or: " +
                 listed(built_in_palettes(), &Palette::name),
             &Scene::palette),
       Effect::picture, as_first, Topic::look, needs::map_picture},
      {Spelling(
           "colour-by", "X,Y", Form::list,
           "The two variables whose present values colour the state map", read_colour_by,
           [](const Scene& scene) { return fmt::format("{}", fmt::join(scene.colour_by, ",")); }),
       Effect::picture, as_first, Topic::look, needs::state_colours},
      {Spelling("range", "LOW,HIGH", Form::list, "The values at the two ends of the palette",
                read_range,
                [](const Scene& scene) { return scene.range ? joined_text(*scene.range) : ""; }),
       Effect::picture, InMovie{Rule::settled, take_range}, Topic::look, needs::range},
      {choice("scale", "How values spread along the palette", &Scene::scale, scale_names),
       Effect::picture, as_first, Topic::look, needs::range},
      {amount("palette-offset", "SHARE",
              "Shifts the colours round the palette; 1 is all the way (0)", &Scene::palette_offset,
              within(-1e3, 1e3)),
       Effect::picture, blended(Rule::by_amount, &Scene::palette_offset), Topic::look,
       needs::map_picture},
      {factor("palette-repeat", "Runs through the palette N times where it would once (1)",
              &Scene::palette_repeat, most_repeats),
       Effect::picture, as_first, Topic::look, needs::map_picture},
      {amount("fade", "F",
              "How far the state map darkens where neighbours have parted, from 0 to 1 (0)",
              &Scene::fade, within(0, 1)),
       Effect::picture, blended(Rule::by_amount, &Scene::fade), Topic::look, needs::fade},
      {factor("fade-cells",
              "Fade as if the view's shorter side had N cells, whatever its size (600)",
              &Scene::fade_cells, most_cells_across),
       Effect::picture, as_first, Topic::look, needs::fading},
      {choice("chaos-colour", "What the chaos fades to", &Scene::chaos_colour, sea_names),
       Effect::picture, as_first, Topic::look, needs::fading},
      {factor("supersample", "Average N×N pendulums into each pixel of a picture",
              &Scene::supersample, most_supersample),
       Effect::sampling_and_picture, as_first, Topic::look, needs::supersample},
      {factor("cell-size", "Pixels across each cell of a picture; from 12, cells are pendulums",
              &Scene::cell_size, 512),
       Effect::picture, as_first, Topic::look, needs::cells},
      {flag("show-axes", "Put axes and a colour key around a picture", &Scene::show_axes),
       Effect::picture, as_first, Topic::look, needs::cell_picture},
      {flag("energy-contours", "Draw lines of equal start energy", &Scene::energy_contours),
       Effect::picture, as_first, Topic::look, needs::energy},
      {flag("flip-boundary", "Draw the line within which there is too little energy to flip",
            &Scene::flip_boundary),
       Effect::picture, as_first, Topic::look, needs::flip_energy},
      {choice("angle-unit", "The unit on axes", &Scene::angle_unit, angle_unit_names),
       Effect::picture, as_first, Topic::unit, needs::angle_axes},
      {flag("show-title", "Draw the title above a picture that has axes", &Scene::show_title),
       Effect::picture, as_first, Topic::look, needs::title},
      {choice("background",
              "Of plots, and of the margins of a picture; auto is white for .svg and .pdf",
              &Scene::background, background_names),
       Effect::picture, as_first, Topic::unit, needs::angle_axes},
      {optional_number("text-size", "POINTS",
                       "The size of a figure's letters, at its dpi or else at 96",
                       &Scene::text_size, within(2, 200)),
       Effect::picture, as_first, Topic::unit, needs::angle_axes},
      {optional_number("dpi", "N", "Pixels to an inch, which tells a printer a picture's size",
                       &Scene::dpi, within(1, 65535)),
       Effect::none, as_first, Topic::paper, needs::nothing},
  };
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> settings = [] {
    std::vector<Setting> all = layout_settings();
    std::ranges::copy(run_settings(), std::back_inserter(all));
    std::ranges::copy(look_settings(), std::back_inserter(all));
    return all;
  }();
  return settings;
}

const Setting& find_setting(std::string_view name) {
  return all_settings()[find_named("setting", name, all_settings())];
}

Number positive_number(std::string_view text, double most) {
  Number number = Number::parse(text);
  if (number.value() > 0 && number.value() <= most) return number;
  throw InputError("{} is out of range. Give a number above 0 and at most {:g}.", in_quotes(text),
                   most);
}

}  // namespace swingmap
