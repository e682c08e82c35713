#include "core/output/draw/miniatures.hpp"

#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/graph/rewriting.hpp"
#include "core/output/draw/zigzag.hpp"

namespace swingmap {
namespace {

using Shade = shading::Channels<Expr>;
using Place = generic::Vector<Expr>;

/// A drawing's places and sizes, in cells from a cell's middle with y down. A figure holds each
/// only once.
struct DrawnNumbers {
  DrawnNumbers(const Model& model, const Exprs& state, const Exprs& constants, const Expr& time,
               const Exprs& frame) {
    Interner same;
    const Exprs all = model.has.drawing.graph(state.data(), constants, time);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::size_t part = i % Shape::numbers;
      const Expr number = same(part == 4 ? all[i]
                                         : (part % 2 == 0 ? frame[0] * (all[i] - frame[1])
                                                          : frame[0] * (frame[2] - all[i])));
      places.push_back(std::ranges::find(distinct, number.identity(), &Expr::identity) -
                       distinct.begin());
      if (places.back() == distinct.size()) distinct.push_back(number);
    }
  }

  /// For its layout alone.
  static DrawnNumbers of(const Model& model) {
    return {model, inputs(Op::lane, 4, model.state_size),
            inputs(Op::shared, 0, model.constant_count), inputs(Op::lane, 3, 1)[0],
            inputs(Op::lane, 0, 3)};
  }

  Exprs distinct;
  std::vector<std::size_t> places;  ///< Of each of the drawing's numbers, among those.
};

/// Each arm's size, with a lattice's mass as one arm; or a drawing's scale and middle.
std::size_t size_count(const Model& model) { return model.has.arms ? model.joined() : 3; }

std::size_t figure_size(const Model& model) {
  return model.memo.get(0, [&] {
    return 2 + (model.has.arms ? 2 * model.joined() : DrawnNumbers::of(model).distinct.size());
  });
}

Shade shade_of(Rgba colour) { return {colour.r, colour.g, colour.b}; }

Shade tinted(Shade from, const Shade& to, const Expr& share) {
  for (std::size_t i = 0; i < from.size(); ++i)
    from[i] = floor(generic::mix(from[i], to[i], share));
  return from;
}

/// The same hue, light enough to stand out on a dark ground.
Shade brightened(Shade colour) {
  // The last term keeps a whole number from rounding down.
  const Expr lift = 170 / max(max(colour[0], colour[1]), max(colour[2], 1)) + (1.0 / 3 + 1e-6);
  for (Expr& part : colour) part = floor(part * lift);
  return tinted(colour, shade_of(ink::text), 0.12);
}

/// For each cell: its ground less pending_colour, its ink plus 1, and each joint in cells from its
/// middle, with y down. Zeros thus show a cell that is not known. The last port has each arm's size
/// in cells, or for a spring that of a metre.
Formula figuring(const Plan& plan, const shading::Rule& rule) {
  const Model& model = *plan.kernel.model;
  Formula formula(plan.kernel.single);
  const ShadedCell shaded(formula, plan.kernel, edges_of(plan), rule);
  const Exprs sizes = formula.read(formula.add_port(Format::single), 0, size_count(model));
  const Exprs& state = shaded.cell.values;
  const Shade colour = shading::unpacked(shaded.colour);
  const Expr ground = shading::packed(tinted(shade_of(pending_colour), colour, 0.2 + 1e-6));
  Exprs& results = formula.graph.results;
  results = {if_positive(shaded.has_tone, ground, shaded.colour) - packed(pending_colour),
             if_positive(shaded.has_tone, shading::packed(brightened(colour)) + 1, 0)};
  formula.target = Format::single;
  if (!model.has.arms) {
    results =
        joined(results,
               DrawnNumbers(model, state, shaded.cell.constants, shaded.cell.time, sizes).distinct);
    return formula;
  }
  // A lattice's mass is displaced on the scale of the colours.
  if (model.layout != Layout::pendulum)
    results = joined(results, {0.56 * generic::clamp(shaded.tone.first - 0.5, -0.5, 0.5), 0});
  Place joint;
  for (std::size_t i = 0; i < model.angles.size(); ++i) {
    const Expr& angle = state[model.angles[i]];
    const Expr length =
        sizes[i] * (model.arm_style == ArmStyle::spring ? state[2 * (model.angles.size() + i)] : 1);
    joint = joint + length * Place{sin(angle), cos(angle)};
    results = joined(results, {joint.x, joint.y});
  }
  results.resize(figure_size(model));
  return formula;
}

/// One pixel, as strokes are drawn over it.
struct Pixel {
  Place place;
  Shade ink;
  Shade colour;

  /// Everything within `radius` of a segment, with a soft edge.
  void stroke(const Place& from, const Place& to, const Expr& radius) {
    const Place along = to - from;
    const Place offset = place - from;
    cover(offset - generic::clamp(dot(offset, along) / max(dot(along, along), 1e-6), 0, 1) * along,
          radius);
  }
  void disc(const Place& middle, const Expr& radius) { cover(place - middle, radius); }
  void cover(const Place& gap, const Expr& radius) {
    colour = tinted(colour, ink, generic::clamp(radius + 0.5 - sqrt(dot(gap, gap)), 0, 1));
  }
  void spring(const Place& from, const Place& to, int bends, const Expr& side) {
    const Place along = to - from;
    const Place across =
        0.04 * side / max(sqrt(dot(along, along)), 1e-3) * Place{-along.y, along.x};
    const auto shape = zigzag_shape(bends);
    const auto corner = [&](std::size_t i) {
      return from + Expr(shape[i].x) * along + Expr(shape[i].y) * across;
    };
    for (std::size_t i = 1; i < shape.size(); ++i)
      stroke(corner(i - 1), corner(i), max(0.35, side * 0.008));
  }
};

void draw_shapes(Pixel& pixel, const Model& model, const Exprs& figure, const Expr& side) {
  const std::vector<std::size_t> places = DrawnNumbers::of(model).places;
  for (std::size_t first = 0; const Shape::Kind kind : model.has.drawing.kinds) {
    const auto number = [&](std::size_t part) { return figure[2 + places[first + part]]; };
    const Place from = side * Place{number(0), number(1)};
    const Place to = side * Place{number(2), number(3)};
    if (kind == Shape::Kind::rod) pixel.stroke(from, to, max(0.55, side * 0.02));
    if (kind == Shape::Kind::spring) pixel.spring(from, to, 3, side);
    if (kind == Shape::Kind::point) pixel.disc(to, max(1.1, side * 0.065 * min(number(4), 3)));
    first += Shape::numbers;
  }
}

/// From the figures, and a cell's width and height in pixels.
Formula drawing(const Model& model, int bends) {
  Formula formula(true);
  const std::size_t port = formula.add_port(Format::single, Beyond::zero);
  const Exprs figure = formula.read(port, 0, figure_size(model));
  const Exprs cell = formula.share(2);
  const Expr side = min(cell[0], cell[1]);
  const auto [across, down] = formula.fraction(port);
  const Expr ground = figure[0] + packed(pending_colour);
  Pixel pixel{{(across - 0.5) * cell[0], (down - 0.5) * cell[1]},
              shading::unpacked(figure[1] - 1),
              shading::unpacked(ground)};
  const bool is_rod = model.arm_style == ArmStyle::rod;
  Place joint;
  if (!model.has.arms) draw_shapes(pixel, model, figure, side);
  for (std::size_t i = 2; model.has.arms && i < figure.size(); i += 2) {
    const Place end = side * Place{figure[i], figure[i + 1]};
    if (model.layout != Layout::pendulum) {
      pixel.disc(end, 0.18 * side);
    } else if (model.arm_style == ArmStyle::spring) {
      pixel.spring(joint, end, bends, side);
      pixel.disc(end, max(1.1, side * 0.04));
    } else {
      pixel.stroke(joint, end, max(0.55, side * (is_rod ? 0.035 : 0.02)));
      if (!is_rod) pixel.disc(end, max(1.1, side * 0.065));
    }
    joint = end;
  }
  formula.graph.results = {if_positive(figure[1], shading::packed(pixel.colour), ground)};
  return formula;
}

/// Leaves room for each angle to go round, and for each other variable to cross its natural range.
/// The frame of a drawing with no size is left as it is, all zeros.
void write_frame(const Model& model, const Values& values, double* frame) {
  const Constants constants = model.constants(values);
  glm::dvec2 low(never);
  glm::dvec2 high(-never);
  for (int pose = 0; pose < 8; ++pose) {
    State state;
    for (const Variable& own : model.variables.first(model.state_size))
      state.push_back(own.is_angle() ? pose * pi / 2
                                     : own.middle.value_or(0) + (pose < 4 ? -0.5 : 0.5) * own.span);
    for (const Shape& shape : model.shapes(values, constants, state, pose)) {
      if (!std::isfinite(glm::length(shape.from + shape.to))) continue;
      low = glm::min(low, glm::min(shape.from, shape.to));
      high = glm::max(high, glm::max(shape.from, shape.to));
    }
  }
  const double widest = std::max(high.x - low.x, high.y - low.y);
  if (widest > 0)
    std::ranges::copy(std::array{0.86 / widest, (low.x + high.x) / 2, (low.y + high.y) / 2}, frame);
}

void write_arm_sizes(const Plan& plan, Cell cell, double* sizes) {
  const Model& model = *plan.kernel.model;
  if (model.layout != Layout::pendulum) return;
  const Values values = plan.values_at(cell);
  if (!model.has.arms) return write_frame(model, values, sizes);
  const bool stretches = model.arm_style == ArmStyle::spring;
  // Springs seldom stretch as far as they could.
  const double metre = (stretches ? 0.62 : 0.43) / model.reach(values);
  glm::dvec2 joint(0);
  for (const Arm& arm : model.arms(values, values.data())) {
    *sizes++ = stretches ? metre : metre * glm::distance(joint, arm.joint);
    joint = arm.joint;
  }
}

}  // namespace

void Miniatures::measure(const Ensemble& ensemble, const Area& cells) {
  const Plan& plan = ensemble.plan();
  if (measured_ == plan.domain && sizes_->area == cells) return;
  const std::size_t arms = size_count(*plan.kernel.model);
  std::vector<double> sizes(cells.count() * arms);
  for_each_index(cells.count(), 256,
                 [&](std::size_t i) { write_arm_sizes(plan, cells.cell(i), &sizes[i * arms]); });
  measured_.reset();
  sizes_ = ensemble.engine().make_planes(cells, arms, Format::single);
  sizes_->write(cells, sizes);
  figures_ = ensemble.engine().make_planes(cells, figure_size(*plan.kernel.model), Format::single);
  measured_ = plan.domain;
}

void Miniatures::paint(const Ensemble& ensemble, const Area& settled, bool unfolds,
                       const Colouring& colouring, glm::dvec2 origin, glm::dvec2 cell,
                       Planes& picture) {
  const Plan& plan = ensemble.plan();
  Engine& engine = ensemble.engine();
  const auto cell_at = [&](Cell pixel, int further) {
    const glm::ivec2 found(
        glm::clamp(glm::floor((glm::dvec2(pixel.column, pixel.row) - origin) / cell), -1.0, 1e9));
    return Cell{found.x + further, found.y + further};
  };
  const Area in_view =
      Area::between(cell_at(picture.area.corner, 0), cell_at(picture.area.end(), 1))
          .overlap(unfolds ? Area{{}, plan.size()} : settled);
  if (in_view.is_empty()) return fill_area(engine, packed(pending_colour), picture.area, picture);
  measure(ensemble, in_view);

  const Formula& figures = plan.kernel.model->memo.get(
      shading_key(plan, colouring), [&] { return figuring(plan, colouring.rule()); });
  if (unfolds && settled != plan.computed_area()) fill_area(engine, 0, in_view, *figures_);
  for (const bool mirrored : {false, true}) {
    if (mirrored && !(unfolds && plan.is_mirrored())) continue;
    Pass pass = ensemble.reading(figures, mirrored, colouring.tuning(), colouring.table());
    pass.sources.push_back({sizes_.get()});
    engine.apply(pass, in_view.overlap(mirrored ? plan.reflected(settled) : settled), *figures_);
  }

  const Model& model = *plan.kernel.model;
  const int bends = model.arm_style == ArmStyle::spring && std::min(cell.x, cell.y) >= 48 ? 6 : 3;
  engine.apply({model.memo.get(bends, [&] { return drawing(model, bends); }),
                {{figures_.get(), 1.0 / cell, -origin / cell}},
                {cell.x, cell.y}},
               picture.area, picture);
}

void paint_miniatures(const Plan& plan, const Field& field, const Colouring& colouring,
                      glm::ivec2 origin, int cell, Image& image, Cell corner) {
  // These are counted from the field's corner.
  const Area pixels = Area{{-origin.x, -origin.y}, {image.width, image.height}}.overlap(
      {{}, {field.size.columns * cell, field.size.rows * cell}});
  if (pixels.is_empty()) return;
  const Area cells =
      Area::between({pixels.corner.column / cell, pixels.corner.row / cell},
                    {(pixels.end().column - 1) / cell + 1, (pixels.end().row - 1) / cell + 1});
  // A state map's values are as good as its records.
  CpuEngine engine;
  Ensemble ensemble({std::shared_ptr<const Plan>(), &plan}, engine, cells.moved(corner));
  const std::size_t size = plan.kernel.record_size();
  std::vector<double> records(cells.count() * size);
  for (std::size_t i = 0; i < cells.count(); ++i)
    std::copy_n(field.at(cells.cell(i)), field.channels, &records[i * size]);
  ensemble.prepare(ensemble.area());
  ensemble.records().write(ensemble.area(), records);
  ensemble.take_as_settled(plan.scene.time.value());

  const auto picture = engine.make_planes(pixels, 1, Format::colour);
  Miniatures().paint(ensemble, ensemble.area(), false, colouring,
                     -cell * glm::ivec2(corner.column, corner.row), glm::dvec2(cell), *picture);
  const Image painted = picture->image(pixels);
  for (int y = 0; y < painted.height; ++y) {
    std::copy_n(&painted.at(0, y), painted.width,
                &image.at(origin.x + pixels.corner.column, origin.y + pixels.corner.row + y));
  }
}

}  // namespace swingmap
