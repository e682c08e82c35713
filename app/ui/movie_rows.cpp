#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/movie/between.hpp"
#include "core/scene/settings.hpp"

namespace swingmap::ui {
namespace {

void length_row(Session& session) {
  const auto number = [&](const char* name, Number& value, double most, const char* unit) {
    ImGui::SetNextItemWidth(3.2F * em());
    if (const auto typed = field(name, value.text(), ""))
      trying(session.notices, [&] { value = positive_number(*typed, most); });
    ImGui::SameLine();
    text(unit, ink::dim);
  };
  row("Length");
  number("export/seconds", session.exporter.seconds, most_frames, "s at");
  ImGui::SameLine();
  number("export/fps", session.exporter.fps, most_fps, "frames/s");
}

void remove_keyframe(Session& session, std::size_t index) {
  std::vector<Keyframe>& all = session.exporter.keyframes;
  const Keyframe gone = all[index];
  session.history.make(
      session.map,
      [&all, index] {
        if (index < all.size()) all.erase(all.begin() + static_cast<long>(index));
      },
      [&all, index, gone] {
        all.insert(all.begin() + static_cast<long>(std::min(index, all.size())), gone);
      });
}

void keyframe_row(Session& session, std::size_t index, double time) {
  Exporter& exporter = session.exporter;
  Keyframe& keyframe = exporter.keyframes[index];
  const std::string label =
      fmt::format("{}:  width {:.3g}, t = {:.3g} s", index + 1,
                  spans_of(keyframe.framed)[0].value(), keyframe.framed.time.value());
  if (button(label.c_str(), "Go there", rest_of_line() - 6.4F * em())) {
    session.open(keyframe.chosen, false, session.map.navigator.prefers_automatic());
    session.pins.is_open = false;
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(3.8F * em());
  const bool is_last = index + 1 == exporter.keyframes.size();
  const std::string shown = fmt::format("{:.3g}", time);
  const auto typed =
      field(fmt::format("export/at/{}", index), keyframe.at && index > 0 ? shown : "",
            "When the movie gets here, in seconds. Clear it for even spacing.", shown + " s");
  if (typed && index > 0) {
    trying(session.notices, [&] {
      keyframe.at = typed->empty() ? std::nullopt
                                   : std::optional(positive_number(*typed, most_frames).value());
      if (is_last && keyframe.at) exporter.seconds = Number(*keyframe.at);
    });
  }
  ImGui::SameLine();
  if (icon_button(Icon::cross, fmt::format("export/remove/{}", index).c_str(),
                  "Remove this keyframe"))
    remove_keyframe(session, index);
}

}  // namespace

bool draw_sweep_rows(Session& session, const std::string& id, std::span<const std::string> names,
                     std::string& name, std::array<std::string, 2>& ends) {
  const Scene& scene = session.map.scene();
  const auto variable_of = [&](const std::string& named) -> const Variable* {
    const auto found = std::ranges::find(scene.model->variables, named, &Variable::name);
    return found != scene.model->variables.end() ? &*found : nullptr;
  };
  const auto title = [&](const std::string& named) {
    return variable_of(named) != nullptr ? plain_name(*scene.model, *variable_of(named)) : named;
  };
  std::vector<Choice> choices;
  for (const std::string& one : names) choices.emplace_back(title(one), "", one);
  const std::pair before(name, ends);
  row("Vary");
  if (const auto chosen = combo(id + "/sweep", title(name), choices, "", name))
    name = names[*chosen];
  row("From, to");
  const float half = share_of_line(2);
  for (std::size_t end = 0; end < 2; ++end) {
    if (end == 1) ImGui::SameLine();
    ImGui::SetNextItemWidth(half);
    const auto typed = field(id + (end == 0 ? "/from" : "/to"), ends.at(end), "");
    if (!typed) continue;
    ends.at(end) = *typed;
    if (const Variable* const variable = variable_of(name))
      trying(session.notices,
             [&] { ends.at(end) = as_entered(*variable, scene.angle_unit, *typed).text(); });
  }
  return before != std::pair(name, ends);
}

void draw_movie_rows(Session& session) {
  Exporter& exporter = session.exporter;
  length_row(session);
  if (exporter.subject == Exporter::Subject::unfolding)
    paragraph(fmt::format("From t = 0 to {:.4g} s.", exporter.scene(session.map).time.value()));
  if (exporter.subject == Exporter::Subject::sweep)
    draw_sweep_rows(session, "export", movable_names(session.map.scene()), exporter.sweep_name,
                    exporter.sweep_ends);
  if (exporter.subject == Exporter::Subject::keyframes) {
    const std::vector<double> times = exporter.key_times();
    for (std::size_t i = 0; i < exporter.keyframes.size(); ++i) keyframe_row(session, i, times[i]);
    if (button("Add this view as a keyframe", "With its time and parameters (K)", -1))
      exporter.add_keyframe(session.map);
    paragraph(
        "Keyframes give the place, time and physics. The colours are the map's present ones.");
  }
  checkbox("Start and stop gently", exporter.eases,
           "Slow down toward each keyframe, and speed up after it");
  if (exporter.subject != Exporter::Subject::unfolding)
    checkbox("Let the time follow the detail", exporter.follows_detail,
             "Shows each frame when its detail has appeared, as a deep zoom needs");
}

void draw_draft(Session& session, Controls& controls) {
  Exporter& exporter = session.exporter;
  Draft& draft = exporter.draft;
  static bool was_shown = false;
  const std::shared_ptr<const Image> frame = draft.frame();
  const bool is_new = !std::exchange(was_shown, frame != nullptr);
  if (frame) {
    const float width = rest_of_line();
    ImGui::Dummy({width, std::min(width * static_cast<float>(frame->height) /
                                      static_cast<float>(frame->width),
                                  16 * em())});
    controls.pictures.draw(frame, last_item(), false);
    transport("draft", draft.clock);
    timeline("draft", draft.clock, 0);
    if (is_new) ImGui::SetScrollHereY(1);
  } else if (draft.is_busy()) {
    if (job_row("Making a draft", draft.progress(), "Stop###draft", "Give up the draft"))
      draft.discard();
  } else if (exporter.frames() > 0 && exporter.problem().empty() &&
             button("Play a quick draft", "A small version, to check the motion first", -1)) {
    exporter.make_draft();
  }
}

}  // namespace swingmap::ui
