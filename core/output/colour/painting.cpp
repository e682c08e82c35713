#include "core/output/colour/painting.hpp"

#include "core/base/memo.hpp"

namespace swingmap {
namespace {

using shading::Channels;
using shading::Tone;
using shading::Tuning;

constexpr std::array<Cell, 4> four_corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

Tuning<Expr> share_tuning(Formula& formula) {
  return Tuning<Expr>(formula.share(Tuning<Expr>::count).data());
}

void shade(const Ensemble& ensemble, const Area& part, bool mirrored, const Colouring& colouring,
           Planes& target, bool single) {
  const Plan& plan = ensemble.plan();
  const std::tuple key(shading_key(plan, colouring), target.format, single);
  const Formula& formula = plan.kernel.model->memo.get(key, [&] {
    Formula made(single);
    const ShadedCell cell(made, plan.kernel, edges_of(plan), colouring.rule());
    made.target = target.format;
    made.graph.results = {cell.colour};
    if (made.target == Format::colour) return made;
    // A negative colour marks a cell that has no tone.
    const auto known = [&](const Expr& x) {
      return if_positive(cell.has_tone, generic::clamp(x, -1e6, 1e6), 0);
    };
    made.graph.results = {known(cell.tone.first), known(cell.tone.second), known(cell.tone.parting),
                          if_positive(cell.has_tone, cell.colour, -1 - cell.colour)};
    return made;
  });
  ensemble.engine().apply(
      ensemble.reading(formula, mirrored, colouring.tuning(), colouring.table()),
      mirrored ? plan.reflected(part) : part, target);
}

/// From the four corners of a square.
Expr bilinear(const std::array<Expr, 4>& corners, const std::array<Expr, 2>& place) {
  using generic::mix;
  return mix(mix(corners[0], corners[1], place[0]), mix(corners[2], corners[3], place[0]),
             place[1]);
}

Expr blended_colour(const std::array<Expr, 4>& colours, const std::array<Expr, 2>& place) {
  std::array<Channels<Expr>, 4> corners;
  for (std::size_t k = 0; k < corners.size(); ++k) corners[k] = shading::unpacked(colours[k]);
  Channels<Expr> blend;
  for (std::size_t i = 0; i < blend.size(); ++i) {
    blend[i] = round(bilinear({corners[0][i], corners[1][i], corners[2][i], corners[3][i]}, place));
  }
  return shading::packed(blend);
}

Formula interpolating(const shading::Rule& rule) {
  Formula formula(true);
  const std::size_t port = formula.add_port(Format::single);
  const Tuning<Expr> tuning = share_tuning(formula);
  // Whole turns never differ by a little.
  const double gentle = rule.is_ramp() || rule.kind == shading::Rule::Kind::turns ? 0.1 : 1.5;
  const double most_apart = rule.kind == shading::Rule::Kind::labels ? 0 : gentle;
  std::array<std::array<Expr, 4>, tone_depth> corners;
  Expr apart;
  for (std::size_t k = 0; k < four_corners.size(); ++k) {
    const Exprs numbers = formula.read(port, 0, tone_depth, four_corners.at(k));
    for (std::size_t i = 0; i < 2; ++i) {
      corners.at(i)[k] = numbers[i];
      if (k == 0) continue;
      const Expr gap =
          rule.is_ramp() ? numbers[i] - corners.at(i)[0] : wrapped(numbers[i] - corners.at(i)[0]);
      corners.at(i)[k] = corners.at(i)[0] + gap;
      apart = max(apart, abs(gap));
    }
    corners[2][k] = numbers[2];
    corners[3][k] = max(numbers[3], -1 - numbers[3]);
    apart = if_positive(-numbers[3], 1e9, apart);
  }
  const std::array<Expr, 2> place = formula.fraction(port);
  const Tone<Expr> tone{bilinear(corners[0], place), bilinear(corners[1], place),
                        bilinear(corners[2], place)};
  formula.graph.results = {if_positive(apart - most_apart, blended_colour(corners[3], place),
                                       shading::colour_of(rule, tuning, tone, look_up))};
  return formula;
}

Formula scaling() {
  Formula formula(true);
  const std::size_t port = formula.add_port(Format::colour);
  std::array<Expr, 4> colours;
  for (std::size_t k = 0; k < four_corners.size(); ++k)
    colours.at(k) = formula.read(port, 0, 1, four_corners.at(k)).front();
  formula.graph.results = {blended_colour(colours, formula.fraction(port))};
  return formula;
}

/// The light of each of a channel's levels, and then the level at even steps of the root of light.
constexpr std::size_t levels = 256;
constexpr std::size_t light_steps = 4096;

Table light_table() {
  auto table = std::make_shared<std::vector<float>>();
  for (std::size_t level = 0; level < levels; ++level)
    table->push_back(to_linear({static_cast<std::uint8_t>(level)}).x);
  for (std::size_t step = 0; step <= light_steps; ++step) {
    const float root = static_cast<float>(step) / light_steps;
    table->push_back(from_linear(glm::vec3(root * root)).r);
  }
  return table;
}

Formula averaging(int side) {
  Formula formula(true);
  const std::size_t port = formula.add_port(Format::colour);
  Channels<Expr> mean;
  for (const Cell beside : cells_of({side, side})) {
    const Channels<Expr> sample = shading::unpacked(formula.read(port, 0, 1, beside).front());
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] = mean[i] + look_up(sample[i], levels);
  }
  for (Expr& channel : mean) {
    channel = look_up(double{levels} + round(sqrt(channel / (side * side)) * double{light_steps}),
                      levels + light_steps + 1);
  }
  formula.graph.results = {shading::packed(mean)};
  return formula;
}

}  // namespace

ShadedCell::ShadedCell(Formula& formula, const Kernel& kernel, Beyond edges,
                       const shading::Rule& rule)
    : cell(formula, kernel, edges), has_tone(if_positive(cell.waiting, 0, cell.sound)) {
  const Tuning<Expr> tuning = share_tuning(formula);
  tone = shading::tone_of(rule, tuning, cell.values.data());
  colour = shading::colour_of(rule, tuning, tone, look_up);
  if (!kernel.map->never.empty()) colour = if_positive(cell.waiting, tuning.never, colour);
  colour =
      if_positive(cell.sound, colour,
                  if_positive(cell.exists, packed(blown_up_colour), packed(impossible_colour)));
}

ShadingKey shading_key(const Plan& plan, const Colouring& colouring) {
  Kernel kernel = plan.kernel;
  // Only an event's time depends on how steps are taken.
  if (!kernel.map->has_event()) {
    kernel.integrator = &integrators::rk4;
    kernel.small_turns = false;
    kernel.lossy = true;
  }
  return {kernel, edges_of(plan), colouring.rule()};
}

void paint_cells(const Ensemble& ensemble, const Area& part, bool mirrored,
                 const Colouring& colouring, Planes& picture, bool in_doubles) {
  shade(ensemble, part, mirrored, colouring, picture, ensemble.plan().kernel.single && !in_doubles);
}

void write_tones(const Ensemble& ensemble, const Area& part, bool mirrored,
                 const Colouring& colouring, Planes& tones) {
  shade(ensemble, part, mirrored, colouring, tones, ensemble.plan().kernel.single);
}

void paint_between(Engine& engine, Source tones, const Colouring& colouring, const Area& area,
                   Planes& picture) {
  static const Memo formulas;
  const Formula& formula =
      formulas.get(colouring.rule(), [&] { return interpolating(colouring.rule()); });
  tones.offset -= 0.5;
  engine.apply(
      {formula, {tones}, {colouring.tuning().begin(), colouring.tuning().end()}, colouring.table()},
      area, picture);
}

void paint_scaled(Engine& engine, Source other, const Area& area, Planes& picture) {
  static const Formula formula = scaling();
  other.offset -= 0.5;
  engine.apply({formula, {other}}, area, picture);
}

void paint_averaged(Engine& engine, const Planes& samples, int side, const Area& area,
                    Planes& picture) {
  static const Memo formulas;
  static const Table table = light_table();
  const Source source{&samples, glm::dvec2(side), glm::dvec2((1 - side) / 2.0)};
  engine.apply({formulas.get(side, [&] { return averaging(side); }), {source}, {}, table}, area,
               picture);
}

Rgba average_colour(const Image& cells, Cell corner, int side) {
  if (side == 1) return cells.at(corner.column, corner.row);
  glm::vec3 light(0);
  for (int i = 0; i < side * side; ++i)
    light += to_linear(cells.at(corner.column + i % side, corner.row + i / side));
  return from_linear(light / static_cast<float>(side * side));
}

void paint_image(Engine& engine, const Image& image, Planes& picture) {
  static const Formula formula = [] {
    Formula made(true);
    made.graph.results = made.read(made.add_port(Format::single), 0, 1);
    return made;
  }();
  const auto numbers = engine.make_planes(picture.area, 1, Format::single);
  std::vector<double> colours(image.pixels.size());
  std::ranges::transform(image.pixels, colours.begin(), [](Rgba colour) { return packed(colour); });
  numbers->write(picture.area, colours);
  engine.apply({formula, {{numbers.get()}}}, picture.area, picture);
}

void fill_area(Engine& engine, double value, const Area& area, Planes& planes) {
  static const Memo formulas;
  const Formula& formula = formulas.get(std::pair(planes.format, planes.depth), [&] {
    Formula made(planes.format != Format::full);
    made.graph.results.assign(planes.depth, made.share(1).front());
    made.target = planes.format;
    return made;
  });
  engine.apply({formula, {}, {value}}, area, planes);
}

}  // namespace swingmap
