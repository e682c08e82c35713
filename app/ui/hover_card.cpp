#include <fmt/ranges.h>
#include <glm/glm.hpp>

#include "app/ui/map_marks.hpp"
#include "app/ui/panels.hpp"
#include "core/base/text.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/plan/domains/volume.hpp"

namespace swingmap::ui {
namespace {

void show_swinging(Preview& preview, const Plan& plan, Cell cell) {
  preview.show(*plan.kernel.model, plan.values_at(cell));
  ImGui::Dummy(to_imgui(Point(11.5F, 9) * em()));
  const Swing swing{"", ink::warning, &preview.study(), &preview.study().track, true};
  WindowCanvas canvas;
  canvas.clip(last_item());
  const Rig rig(canvas, last_item(), {&swing, 1});
  rig.draw_guides();
  draw_with_trail(rig, swing, preview.time(), 120 * swing.track->interval);
  canvas.unclip();
}

void show_value(const Plan& plan, const double* value) {
  const Map& facts = *plan.kernel.map;
  const Model& model = *plan.kernel.model;
  if (*value == pending) return text("not computed yet", ink::dim);
  if (is_impossible(*value))
    return text(plan.scene.energy ? "this energy is too little to start here"
                                  : "no pendulum has these parameters",
                ink::warning);
  if (is_blown_up(*value))
    return text(
        model.may_run_away() ? "ran away, or the step is too long" : "blew up: lower the time step",
        ink::warning);
  if (*value == never) return text(fmt::format("{} so far", facts.never));
  // Such a cell may have stopped when it went dark.
  if (value[plan.channels() - 1] > plan.shortcuts.dark_growth) return text("lost in the chaos");
  if (facts.has(Part::turns)) {
    return text(
        fmt::format("{}: {}", facts.quantity, fmt::join(value, value + plan.channels(), ", ")));
  }
  if (facts.has_exits() && value[1] >= 0 &&
      value[1] < static_cast<double>(model.has.exit_names.size()))
    return text(fmt::format("{}, after {} s",
                            model.has.exit_names[static_cast<std::size_t>(value[1])],
                            short_number(*value)));
  if (!plan.gives_state()) {
    return text(
        fmt::format("{}: {} {}", facts.quantity, short_number(*value), facts.unit_for(model)));
  }
  for (std::size_t i = 0, count = 0; i < model.shown_size; ++i) {
    const Variable& variable = model.variables[i];
    // The speeds of a plain pendulum would only crowd the card.
    if (!model.is_watched(i) && model.watched.size() > 1) continue;
    if (count == 8) break;
    if (count++ % 2 == 1) ImGui::SameLine(0, 0.8F * em());
    text(fmt::format("{} {}", variable.label,
                     with_unit(variable, plan.scene.angle_unit, big(value[i]), 0.002)));
  }
  if (plan.scene.volume)
    text(fmt::format("Lyapunov exponent: {} 1/s", short_number(value[plan.channels() - 1], 3)));
}

}  // namespace

void draw_hover_card(Preview& preview, const MapFrame& shown, const CellValues& hovered, Rect map) {
  const Cell cell = hovered.cell;
  // Just after a click it would only repeat what the click opened.
  if (clicked_place() == mouse_place()) return;
  const Plan& plan = shown.plan();
  const glm::dvec2 start = plan.view.point_of(cell);
  const glm::dvec2 spacing = plan.view.cell;
  const AngleUnit unit = plan.scene.angle_unit;
  const glm::dvec2 cells_off(2 * cell.column + 1 - plan.size().columns,
                             plan.size().rows - 2 * cell.row - 1);
  static Point size(0);  // As it was in the last frame.
  const Point mouse = mouse_place();
  const Point after = mouse + em();
  const Point corner =
      glm::mix(after, mouse - em() - size, glm::greaterThan(after + size, map.max));
  ImGui::SetNextWindowPos(to_imgui(glm::round(glm::max(corner, map.min))));
  ImGui::BeginTooltip();
  if (!plan.kernel.coupled && can_exist(plan.constants_at(cell)))
    show_swinging(preview, plan, cell);
  text(plan.kernel.coupled ? "Drag to pluck" : "Starts at", ink::dim);
  for (int axis = 0; axis < 2; ++axis) {
    const Variable& variable = plan.scene.axis(axis);
    if (axis == 1 && !plan.is_deep()) ImGui::SameLine(0, 0.8F * em());
    text(fmt::format(
        "{} {}", variable.label,
        plan.is_deep()
            ? "centre " +
                  offset_with_unit(variable, unit,
                                   plan.view.region.rotation.of(spacing * cells_off / 2.0)[axis])
            : with_unit(variable, unit, big(start[axis]), std::min(spacing.x, spacing.y) / 4)));
  }
  if (const auto* const volume = plan.domain->as<Volume>()) {
    const Variable& variable = plan.kernel.model->variables[volume->z_axis];
    text(fmt::format("{} {}", variable.label,
                     with_unit(variable, unit, big(volume->zs[cell.row]), spacing.x / 4)));
  }
  text(fmt::format("At {}{}", clock_text(shown.time(), 2),
                   hovered.is_exact ? "" : " (may be a preview)"),
       ink::dim);
  show_value(plan, hovered.values.data());
  size = from_imgui(ImGui::GetWindowSize());
  const Point place = from_imgui(ImGui::GetWindowPos());
  landmarks()["hover card"] = {place, place + size};
  ImGui::EndTooltip();
}

}  // namespace swingmap::ui
