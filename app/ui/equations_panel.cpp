#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>
#include <algorithm>

#include "app/ui/panels.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap::ui {
namespace {

using Text = SystemText;

struct PartBox {
  Text::Part part;
  const char* title;
  const char* example;
  const char* help;
  int least_lines = 0;  ///< 0 for a field of one line, beside its title.
};

// clang-format off
constexpr std::array<PartBox, Text::count> part_boxes{{
    {Text::name, "Name", "", "What to call this system"},
    {Text::coordinates, "Coordinates", "x, y", "The Lagrangian's coordinates, with commas between"},
    {Text::angles, "Angles", "none", "The variables that wrap round after a whole turn"},
    {Text::equations, "Equations", "x'' = -k*x", "One to a line: x' = …, m*x'' = …, a helper such as r = sqrt(x^2 + y^2), or an event such as when x < 0: x' = -x'. The time is t.", 3},
    {Text::lagrangian, "Lagrangian", "m*x'^2/2 - k*x^2/2", "Kinetic less potential energy. The motion and the energy follow from it.", 1},
    {Text::dissipation, "Dissipation", "b*x'^2/2", "Rayleigh's function: half the power that is lost", 1},
    {Text::energy, "Energy", "x'^2/2 + x^2/2", "For the energy maps. A Lagrangian gives its own."},
    {Text::escape, "Escapes when", "x^2 + y^2 > 4", "The map then shows when this first holds. With lines such as left: x < -2, it shows which exit is taken", 1},
    {Text::formula, "Colour by", "x*y", "The map then shows the present value of this, or with mean(…), min(…) or max(…) round it, that over time"},
    {Text::drawing, "Drawing", "rod(0, 0, x, y)\npoint(x, y)", "One to a line: point(x, y), point(x, y, size), trail(x, y), rod(x1, y1, x2, y2) or spring(x1, y1, x2, y2)", 2},
    {Text::parameters, "Parameters", "k = 2", "One to a line, with its default. Each gets a slider on the Physics tab.", 2},
    {Text::ranges, "Ranges", "x = -2, 2", "What the view, the colours and the sliders span", 2},
    {Text::labels, "Labels", "x = height", "What axes and plots call the variables", 1},
    {Text::units, "Units", "x = m", "The units that they give", 1},
}};
// clang-format on

/// The bytes of a line that come before a column.
std::string_view before_column(std::string_view line, std::size_t column) {
  const auto* const end =
      std::ranges::find_if(line, [&](char byte) { return (byte & 0xc0) != 0x80 && --column == 0; });
  return {line.begin(), end};
}

/// Underlines the place in the last item, whose text has been scrolled by so much.
void point_at(const std::string& typed, const TextPlace& place, Point scroll) {
  std::string_view line = typed;
  for (std::size_t i = 1; i < place.line; ++i) line.remove_prefix(line.find('\n') + 1);
  line = line.substr(0, line.find('\n'));
  const std::string_view before = before_column(line, place.column);
  const std::string_view word =
      line.substr(0, std::max(before_column(line, place.column + 1).size(),
                              line.find_first_of(" +-*/^(),=<>'", before.size())));
  const auto width_of = [](std::string_view words) {
    return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
  };
  const Rect box = last_item();
  const Point corner = box.min + from_imgui(ImGui::GetStyle().FramePadding) - scroll +
                       Point(width_of(before), static_cast<float>(place.line - 1) * em());
  const Rect marked{corner,
                    corner + Point(std::max(width_of(word) - width_of(before), 0.5F * em()), em())};
  // A text box is a window of its own, which would cover anything drawn in this one.
  ImDrawList& over = *ImGui::GetForegroundDrawList();
  const ImDrawList& own = *ImGui::GetWindowDrawList();
  over.PushClipRect(ImMax(to_imgui(box.min), own.GetClipRectMin()),
                    ImMin(to_imgui(box.max), own.GetClipRectMax()));
  over.AddRectFilled(to_imgui(marked.min), to_imgui(marked.max),
                     ImGui::GetColorU32(to_imgui(ink::error.faded(0.3F))));
  over.AddLine(to_imgui(marked.at({0, 1})), to_imgui(marked.max),
               ImGui::GetColorU32(to_imgui(ink::error)), em() / 8);
  over.PopClipRect();
}

void part_box(Session& session, Text::Part part) {
  const PartBox& box = part_boxes.at(part);
  std::string& typed = session.editor.text[part];
  const std::string name = fmt::format("system/{}", Text::keys.at(part));
  const std::string label = "##" + name;
  bool changed = false;
  if (box.least_lines == 0) {
    row(box.title);
    changed = ImGui::InputTextWithHint(label.c_str(), box.example, &typed);
  } else {
    text(box.title);
    // It grows, so that it never scrolls up or down.
    const auto lines =
        static_cast<float>(std::max<long>(box.least_lines, std::ranges::count(typed, '\n') + 1));
    changed = ImGui::InputTextMultiline(
        label.c_str(), &typed, {-FLT_MIN, lines * em() + 2 * ImGui::GetStyle().FramePadding.y + 1});
    if (typed.empty())
      ImGui::GetWindowDrawList()->AddText(
          to_imgui(last_item().min + from_imgui(ImGui::GetStyle().FramePadding)),
          ImGui::GetColorU32(ImGuiCol_TextDisabled), box.example);
  }
  const ImGuiInputTextState* const state =
      ImGui::IsItemActive() ? ImGui::GetInputTextState(ImGui::GetID(label.c_str())) : nullptr;
  describe(name, ImGui::IsItemActive() ? "" : box.help);
  const std::optional<SystemError>& fault = session.editor.fault();
#if IMGUI_VERSION_NUM < 19120
  const float scrolled = state != nullptr ? state->ScrollX : 0;
#else
  const float scrolled = state != nullptr ? state->Scroll.x : 0;
#endif
  if (fault && fault->place.part == part) point_at(typed, fault->place, {scrolled, 0});
  if (changed) session.editor.apply(session.map);
}

/// Its height is fixed, so that the text does not jump while it is typed.
void status_rows(Session& session) {
  const float below = ImGui::GetCursorPosY() + std::round(5 * em());
  if (const std::optional<SystemError> fault = session.editor.fault()) {
    paragraph(fmt::format("{}, line {}, column {}: {}", part_boxes.at(fault->place.part).title,
                          fault->place.line, fault->place.column, fault->sentences),
              ink::error);
    if (!fault->unknown.empty() &&
        button(fmt::format("Add {} as a parameter###add parameter", fault->unknown).c_str(),
               "With a slider on the Physics tab"))
      session.editor.add_parameter(session.map);
  } else {
    const Model& model = *session.map.scene().model;
    paragraph(fmt::format("The map follows as you type. It runs {} variable{}{}.", model.state_size,
                          model.state_size == 1 ? "" : "s",
                          model.watched.size() < model.state_size ? ", counting speeds" : ""),
              rgb(0x7ee08a));
    paragraph(
        "Use + − * / ^, t, pi, and sin, cos, tan, exp, log, sqrt, abs, sign, min, max and the "
        "like. A prime is a derivative in time.");
  }
  ImGui::SetCursorPosY(std::max(below, ImGui::GetCursorPosY()));
}

/// A heading over some parts. It opens if the fault lies among them.
void folded_parts(Session& session, const char* title, const char* tooltip,
                  std::initializer_list<Text::Part> parts) {
  const std::optional<SystemError>& fault = session.editor.fault();
  if (fault && std::ranges::count(parts, fault->place.part) > 0) ImGui::SetNextItemOpen(true);
  if (!fold(title, tooltip)) return;
  for (const Text::Part part : parts) part_box(session, part);
}

}  // namespace

void draw_equations_panel(Session& session) {
  const SystemText* const typed = session.map.scene().model->has.text;
  if (typed == nullptr) return;
  if (dock_title("Your equations")) session.editor.is_open = false;
  status_rows(session);
  ImGui::BeginChild("parts");
  part_box(session, Text::equations);
  part_box(session, Text::angles);
  // The Lagrangian's heading opens when a system that has one comes.
  const bool has_lagrangian = !passage_of(*typed, Text::lagrangian).pieces("").empty();
  if (has_lagrangian && !ImGui::GetStateStorage()->GetBool(ImGui::GetID("shown")))
    ImGui::SetNextItemOpen(true);
  ImGui::GetStateStorage()->SetBool(ImGui::GetID("shown"), has_lagrangian);
  folded_parts(session, "From a Lagrangian",
               "Give the energies, and leave the equations of motion to swingmap",
               {Text::coordinates, Text::lagrangian, Text::dissipation});
  part_box(session, Text::parameters);
  folded_parts(session, "More maps", "Map an escape time, a formula or the energy",
               {Text::escape, Text::formula, Text::energy});
  folded_parts(session, "How it looks",
               "Its name, its drawing, and its variables' ranges, labels and units",
               {Text::name, Text::drawing, Text::ranges, Text::labels, Text::units});
  ImGui::EndChild();
}

}  // namespace swingmap::ui
