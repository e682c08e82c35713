#include "core/output/draw/map_axes.hpp"

#include <fmt/format.h>

#include "core/base/angles.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap {
namespace {

/// Over the map, text needs something dark behind it.
void tag(Canvas& canvas, Point at, Point anchor, const std::string& text, Rgba colour,
         bool backed) {
  if (backed) {
    const Point size(canvas.width_of(text), canvas.em());
    const Point pad(0.25F * canvas.em(), 0.06F * canvas.em());
    canvas.fill({at - anchor * size - pad, at + (1.0F - anchor) * size + pad},
                ink::well.faded(0.62F));
  }
  canvas.label(at, anchor, text, colour);
}

/// One side of the square key.
struct KeySide {
  std::string label;
  std::string low;
  std::string high;
  bool is_plain = false;  ///< It runs evenly over its variable's range, which is not an angle's.
  int repeat = 1;         ///< It shows one of this many rounds of the palette.
};

KeySide key_side(const Scene& scene, const Colouring& colouring, std::size_t side) {
  using Kind = shading::Rule::Kind;
  const shading::Rule& rule = colouring.rule();
  const Model& model = *scene.model;
  const std::size_t channel = rule.channels.at(side);
  const Variable& variable =
      model.variables[rule.kind == Kind::turns ? model.angles[channel] : channel];
  // There is room only for a symbol.
  const std::string label(variable.label.size() > std::max<std::size_t>(5, variable.name.size())
                              ? variable.name
                              : variable.label);
  if (rule.kind == Kind::turns) return {label, "−4", "4"};
  if (rule.kind == Kind::angle_and_speed && side == 1) return {label, "−∞", "∞"};
  if (variable.is_angle()) {
    const int repeat = scene.palette_repeat;
    const std::string end = is_in_degrees(variable, scene.angle_unit)
                                ? short_number(180.0 / repeat, 3) + "°"
                                : (repeat > 1 ? short_number(pi / repeat, 2) : "π");
    return {label, "−" + end, end, false, repeat};
  }
  const double middle = variable.middle.value_or(0);
  const double reach = View(scene).span_of(channel) / 2;
  const double factor = shown_per_unit(variable, scene.angle_unit);
  return {label, short_number(factor * (middle - reach), 2),
          short_number(factor * (middle + reach), 2), true};
}

void draw_torus_key(Canvas& canvas, Rect box, const Scene& scene, const Colouring& colouring) {
  const float em = canvas.em();
  const Point corner = box.min + Point(2.7F, 1.7F) * em;
  const Rect square{corner, corner + 4.0F * em};
  const KeySide across = key_side(scene, colouring, 0);
  const KeySide up = key_side(scene, colouring, 1);
  // A range's ends are two units from its middle.
  const auto angle = [](const KeySide& side, double share) {
    return side.is_plain ? shading::share_of_torus * 2 * std::atan(4 * share)
                         : share * two_pi / side.repeat;
  };
  constexpr int cells = 20;
  for (int i = 0; i < cells * cells; ++i) {
    const Rect cell = square.part(i, {cells, cells});
    const glm::dvec2 shares((cell.middle() - square.middle()) / square.size());
    canvas.fill(cell, colouring.at_angles(angle(across, shares.x), angle(up, -shares.y)));
  }
  const Point gap(0.25F * em, 0);
  canvas.label(square.min - gap, {1, 0}, up.high, ink::dim);
  canvas.label(square.at({0, 0.5F}) - gap, {1, 0.5F}, up.label, ink::text);
  canvas.label(square.at({0, 1}) - gap, {1, 0.5F}, up.low, ink::dim);
  canvas.label(square.at({0.4F, 1.03F}), {0.5F, 0}, across.label, ink::text);
  canvas.label(square.at({1, 1.03F}), {0.8F, 0}, across.high, ink::dim);
}

/// The classic bands are keyed in their own unit of time.
bool in_natural_time(const Scene& scene) {
  return scene.map->has_classic_bands && palette_of(scene).classic_bands && !scene.range;
}

void draw_bar_key(Canvas& canvas, Rect box, const Scene& scene, const Colouring& colouring) {
  const float em = canvas.em();
  const std::string_view never_text = colouring.map()->never;
  const Rect bar{box.min + Point(0.6F, 2.2F) * em,
                 {box.min.x + 1.6F * em, box.max.y - (never_text.empty() ? 0.9F : 2.5F) * em}};
  constexpr int slices = 96;
  for (int i = 0; i < slices; ++i) {
    canvas.fill(bar.part(i, {1, slices}), colouring.along(1 - (i + 0.5) / slices));
  }
  const ColourScale& scale = colouring.scale();
  // A pointed end says that values go on beyond it.
  for (const auto& [clips, end] :
       {std::pair(scale.clips_low, 0.0F), std::pair(scale.clips_high, 1.0F)}) {
    if (!clips) continue;
    const Point tip = bar.at({0.5F, 1 - end}) + Point(0, (0.5F - end) * 1.3F * em);
    for (int i = 0; i < slices; ++i)
      canvas.line(tip, bar.at({(static_cast<float>(i) + 0.5F) / slices, 1 - end}),
                  colouring.along(end), canvas.hair());
    canvas.polyline(std::array{bar.at({0, 1 - end}), tip, bar.at({1, 1 - end})}, ink::text,
                    canvas.hair());
  }
  const double unit = in_natural_time(scene) ? scale.low : 1;
  for (const Tick& tick : plain_ticks(scale.low / unit, scale.high / unit, 5, scale.log)) {
    const Point at = bar.at({1, 1 - tick.share});
    canvas.fill({at, at + Point(0.25F * em, canvas.hair())}, ink::dim);
    canvas.label(at + Point(0.5F * em, 0), {0, 0.5F}, tick.label, ink::dim);
  }
  if (never_text.empty()) return;
  const Rect swatch{bar.at({0, 1}) + Point(0, 0.9F * em), bar.max + Point(0, 1.9F * em)};
  canvas.fill(swatch, ink::dim);
  canvas.fill(swatch.inset(canvas.hair()), colouring.never());
  canvas.label(swatch.at({1.5F, 0.5F}), {0, 0.5F}, std::string(never_text), ink::dim);
}

void draw_label_key(Canvas& canvas, Rect box, const Scene& scene, const Colouring& colouring) {
  const std::span<const std::string> names =
      std::span(scene.model->has.exit_names)
          .first(scene.map->has_exits() ? scene.model->has.exit_names.size() : 0);
  const float em = canvas.em();
  const int room = static_cast<int>(box.size().y / em / 1.25F) - 3;
  const int count =
      std::min(std::max(colouring.labels(), static_cast<int>(names.size())), 2 * room);
  for (int i = 0; i <= count; ++i) {
    const Point place =
        i < count ? Point(glm::ivec2(i / room, i % room)) : Point(0, std::min(count, room));
    const Point corner = box.min + (Point(0.6F, 1.9F) + place * Point(3.2F, 1.25F)) * em;
    const Rect swatch{corner, corner + em};
    const double label = i < count ? i : never;
    const std::array value{names.empty() || i == count ? label : colouring.scale().low, label};
    canvas.fill(swatch, ink::dim);
    canvas.fill(swatch.inset(canvas.hair()), colouring.colour(value.data()));
    canvas.label(swatch.at({1.4F, 0.5F}), {0, 0.5F},
                 i < count ? (names.empty() ? std::to_string(i) : names[i])
                           : std::string(colouring.map()->never),
                 ink::dim);
  }
}

std::string key_title(const Scene& scene) {
  const Map& map = *scene.map;
  if (in_natural_time(scene)) return "flip, in √(l/g)";
  if (map.needs == Map::Needs::formula) {
    std::string formula =
        passage_of(*scene.model->has.text, SystemText::formula).pieces("\n").front().text;
    if (formula.size() <= 13) return formula;
  }
  if (colouring_variables(scene)) return "values now";
  const Variable& first = scene.model->variables.front();
  if (map.is_state() && scene.model->angles.empty())
    return titled(fmt::format("{} now", first.label), first.unit);
  if (map.is_state()) return scene.model->angles.size() == 1 ? "state now" : "angles now";
  if (!map.key_title.empty()) return std::string(map.key_title);
  return titled(map.quantity, map.unit_for(*scene.model));
}

}  // namespace

void draw_axes(Canvas& canvas, Rect map, const Scene& scene, const Region& region, bool inside) {
  const float em = canvas.em();
  const float out = inside ? -em : em;
  const float flip = inside ? 1 : 0;
  const Rgba colour = inside ? ink::text : ink::dim;
  // An edge of a turned view shows the variable that changes most along it.
  const auto ticks = [&](int edge, float apart) {
    const glm::dvec2 way = region.rotation.of(glm::dvec2(1 - edge, edge));
    const int axis =
        std::abs(region.rotation.cos) >= std::abs(region.rotation.sin) ? edge : 1 - edge;
    const glm::dvec2 middle = edge == 0 ? glm::dvec2(0.5, 1) : glm::dvec2(0, 0.5);
    AxisTicks found =
        axis_ticks(scene.axis(axis), scene.angle_unit, region.at(middle).at(axis),
                   std::abs(way[axis]) * region.span[edge], map.size()[edge] / (apart * em));
    for (Tick& tick : found.ticks) tick.share = way[axis] < 0 ? 1 - tick.share : tick.share;
    if (way[1 - axis] != 0) found.title += ", at this edge";
    return found;
  };
  const AxisTicks x = ticks(0, 5.5F);
  const AxisTicks y = ticks(1, 3.5F);
  const Rect clear{map.min + Point(3.5F, 2.2F) * em,
                   map.max - Point(canvas.width_of(x.title) + 3 * em, 2 * em)};
  const auto mark = [&](Point from, Point to) {
    canvas.fill({glm::min(from, to), glm::max(from, to) + canvas.hair()}, colour);
  };
  for (const Tick& tick : x.ticks) {
    const Point at = map.at({tick.share, 1});
    mark(at, at + Point(0, 0.3F * out));
    if (inside && (at.x < clear.min.x || at.x > clear.max.x)) continue;
    tag(canvas, at + Point(0, 0.5F * out), {0.5F, flip}, tick.label, colour, inside);
  }
  for (const Tick& tick : y.ticks) {
    const Point at = map.at({0, 1 - tick.share});
    mark(at, at - Point(0.3F * out, 0));
    if (inside && (at.y < clear.min.y || at.y > clear.max.y)) continue;
    tag(canvas, at - Point(0.65F * out, 0), {1 - flip, 0.5F}, tick.label, colour, inside);
  }
  if (inside) {
    tag(canvas, map.max - Point(0.65F, 0.5F) * em, {1, 1}, x.title, ink::text, true);
    tag(canvas, map.min + Point(0.65F, 0.5F) * em, {0, 0}, y.title, ink::text, true);
  } else {
    canvas.label(map.at({0.5F, 1}) + Point(0, 1.65F * em), {0.5F, 0}, x.title, ink::text);
    canvas.label(map.min - Point(axes_left - 1, 1.6F) * em, {0, 0}, y.title, ink::text);
  }
}

Point key_size(const Colouring& colouring) {
  return !colouring.rule().is_ramp() ? Point(7.5F, 7.2F) : Point(7.5F, 12.0F);
}

void draw_key(Canvas& canvas, Point top_left, const Scene& scene, const Colouring& colouring,
              float height) {
  Rect box{top_left, top_left + key_size(colouring) * canvas.em()};
  if (colouring.rule().is_ramp()) box.max.y = std::max(box.max.y, top_left.y + height);
  canvas.fill(box, ink::paper.faded(0.88F));
  canvas.label(box.min + Point(0.6F, 0.4F) * canvas.em(), {0, 0}, key_title(scene), ink::text);
  if (!colouring.rule().is_ramp()) return draw_torus_key(canvas, box, scene, colouring);
  if (scene.map->has_labels() || scene.map->has_exits())
    return draw_label_key(canvas, box, scene, colouring);
  draw_bar_key(canvas, box, scene, colouring);
}

}  // namespace swingmap
