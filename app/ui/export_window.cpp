#include <fmt/format.h>

#include "app/ui/panels.hpp"
#include "core/base/error.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/movie/between.hpp"
#include "core/scene/settings.hpp"

namespace swingmap::ui {
namespace {

void picture_rows(LiveMap& map) {
  constexpr std::array<std::string_view, 5> factors{"1", "2", "3", "4", "8"};
  const int factor = map.scene().supersample;
  setting_combo(map, "Smoothing", "supersample", factors,
                factor == 1 ? "none" : fmt::format("{0} × {0} to a pixel", factor));
  row("");
  setting_checkbox(map, "With axes and key", "show-axes");
}

using Subject = Studio::Subject;

struct Format {
  const char* extension;
  const char* label;
  const char* tooltip;
};

constexpr std::array<Format, 4> poster_formats{{
    {".png", "PNG", "Up to 16,384 pixels across; it carries its scene"},
    {".tif", "TIFF", "Tiled BigTIFF, for the largest posters; it carries its scene"},
    {".jpg", "JPEG", "Smaller, with no scene"},
    {".npy", "NumPy array", "The values themselves, with the scene beside them"},
}};
constexpr std::array<Format, 5> movie_formats{{
    {".mp4", "MP4", "Plays almost anywhere"},
    {".webm", "WebM", "For web pages"},
    {".gif", "GIF", "256 colours a frame; keep it small"},
    {".avi", "AVI", "Motion JPEG, for older programs"},
    {".png", "Numbered PNGs", "A folder of exact frames, for a video editor"},
}};

/// Runs `action`; wrong input becomes a notice.
void trying(Session& session, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    session.notices.error(error.what());
  }
}

void subject_row(Studio& studio) {
  static const std::array<Choice, 4> subjects{{
      {"Poster", "This view at this time, at any size"},
      {"Movie: time passing", "This view, from the start to this time"},
      {"Movie: keyframes", "A zoom or flight through views that you set"},
      {"Movie: a sweep", "This view while one value changes"},
  }};
  row("Make");
  if (const auto chosen =
          combo("export/subject", subjects.at(static_cast<std::size_t>(studio.subject)).label,
                subjects, ""))
    studio.subject = static_cast<Subject>(*chosen);
}

void format_row(std::string& extension, std::span<const Format> formats) {
  std::vector<Choice> choices;
  std::string current;
  for (const Format& format : formats) {
    choices.push_back({format.label, format.tooltip});
    if (extension == format.extension) current = format.label;
  }
  row("Format");
  if (const auto chosen = combo("export/format", current, choices, ""))
    extension = formats[*chosen].extension;
}

void size_row(Session& session, glm::ivec2& size, const Scene& scene) {
  const std::array<int, 2> shown{scene.size.columns * scene.cell_size,
                                 scene.size.rows * scene.cell_size};
  row("Size");
  for (int axis = 0; axis < 2; ++axis) {
    ImGui::SetNextItemWidth(4.6F * em());
    const auto typed =
        field(axis == 0 ? "export/width" : "export/height",
              size[axis] > 0 ? std::to_string(size[axis]) : "",
              axis == 0 ? "Pixels across. Clear it for the window's own."
                        : "Pixels down. Leave it clear to keep the window's framing.",
              std::to_string(shown.at(axis)));
    if (typed)
      trying(session, [&] {
        size[axis] =
            typed->empty() ? 0 : static_cast<int>(parse_whole(*typed, 1, most_cells_across));
      });
    ImGui::SameLine();
    text(axis == 0 ? "×" : "px", ink::dim);
    if (axis == 0) ImGui::SameLine();
  }
}

void length_row(Session& session) {
  const auto number = [&](const char* name, Number& value, double most, const char* unit) {
    ImGui::SetNextItemWidth(3.2F * em());
    if (const auto typed = field(name, value.text(), ""))
      trying(session, [&] { value = positive_number(*typed, most); });
    ImGui::SameLine();
    text(unit, ink::dim);
  };
  row("Length");
  number("export/seconds", session.studio.seconds, most_frames, "s at");
  ImGui::SameLine();
  number("export/fps", session.studio.fps, most_fps, "frames/s");
}

void sweep_rows(Studio& studio, const Scene& scene) {
  std::vector<Choice> names;
  for (const std::string& name : movable_names(scene)) names.push_back({name, ""});
  row("Sweep");
  if (const auto chosen = combo("export/sweep", studio.sweep_name, names, "What changes"))
    studio.sweep_name = names[*chosen].label;
  row("From, to");
  const float half = share_of_line(2);
  for (std::size_t end = 0; end < 2; ++end) {
    ImGui::SetNextItemWidth(half);
    if (const auto typed =
            field(end == 0 ? "export/from" : "export/to", studio.sweep_ends.at(end), ""))
      studio.sweep_ends.at(end) = *typed;
    if (end == 0) ImGui::SameLine();
  }
}

void keyframe_rows(Session& session) {
  std::vector<Studio::Keyframe>& keyframes = session.studio.keyframes;
  constexpr std::size_t most_shown = 4;
  if (!keyframes.empty()) {
    ImGui::BeginChild("keyframes", {0, static_cast<float>(std::min(keyframes.size(), most_shown)) *
                                               ImGui::GetFrameHeightWithSpacing() -
                                           ImGui::GetStyle().ItemSpacing.y});
    for (std::size_t i = 0; i < keyframes.size(); ++i) {
      const Scene& scene = keyframes[i].framed;
      const std::string label = fmt::format("{}:  width {:.3g},  t = {:.4g} s", i + 1,
                                            spans_of(scene)[0].value(), scene.time.value());
      if (button(label.c_str(), "Go there", ImGui::GetContentRegionAvail().x - 2.2F * em()))
        session.open(keyframes[i].chosen, false);
      ImGui::SameLine();
      if (icon_button(Icon::cross, fmt::format("export/remove/{}", i).c_str(),
                      "Remove this keyframe"))
        keyframes.erase(keyframes.begin() + static_cast<long>(i));
    }
    ImGui::EndChild();
  }
  if (button("Add this view as a keyframe", "With its time and parameters (K)", -1))
    session.studio.add_keyframe(session.map);
}

void verdict(const Studio& studio, const Scene& scene) {
  if (!studio.problem().empty()) return paragraph(studio.problem(), ink::warning);
  const glm::ivec2 pixels = pixels_of(scene);
  const std::string frames =
      studio.frames() > 0 ? fmt::format("{} frames of ", studio.frames()) : "";
  paragraph(
      fmt::format("{}{} × {} px; {}", frames, pixels.x, pixels.y,
                  studio.estimate() ? "about " + rough_duration(*studio.estimate()) : "timing it…"),
      ink::text);
}

void action_row(Session& session) {
  Studio& studio = session.studio;
  if (studio.is_exporting()) return draw_export_progress(studio);
  if (!studio.problem().empty()) return;
  const float half = share_of_line(2);
  if (button("Export", "It runs in the background while you explore", half, true)) studio.start();
  ImGui::SameLine();
  if (!button("Copy as a command",
              "Saves the scenes, and copies a command that renders them on any machine", half))
    return;
  trying(session, [&] {
    ImGui::SetClipboardText(studio.save_as_command().c_str());
    session.notices.say("The command is on the clipboard. Its scenes are in " +
                        session.snapshots.folder().string());
  });
}

}  // namespace

void draw_export_progress(Studio& studio) {
  const double share = studio.progress();
  const std::string left =
      share > 0.005 ? fmt::format("Exporting: {} left",
                                  rough_duration(studio.seconds_spent() * (1 - share) / share))
                    : "Exporting";
  if (job_row(left.c_str(), share, "Cancel###export",
              "Stop. Only what was to be kept is left behind"))
    studio.cancel();
}

void draw_export_window(Session& session, Rect map) {
  Studio& studio = session.studio;
  if (!studio.is_open) return;
  const float width = std::round(20.5F * em());
  ImGui::SetNextWindowPos(to_imgui(Point(map.max.x - 0.5F * em(), map.min.y + 2.9F * em())),
                          ImGuiCond_Appearing, {1, 0});
  ImGui::SetNextWindowSize({width, 0});
  if (ImGui::Begin("Export a poster or movie", &studio.is_open, ImGuiWindowFlags_NoResize)) {
    const bool is_poster = studio.subject == Subject::poster;
    const Scene scene = studio.scene(session.map);
    subject_row(studio);
    if (is_poster) format_row(studio.poster_extension, poster_formats);
    if (!is_poster) format_row(studio.movie_extension, movie_formats);
    size_row(session, is_poster ? studio.poster_size : studio.movie_size, scene);
    picture_rows(session.map);
    if (!is_poster) length_row(session);
    if (studio.subject == Subject::unfolding)
      paragraph(fmt::format("From t = 0 to {:.4g} s.", scene.time.value()));
    if (studio.subject == Subject::sweep) sweep_rows(studio, scene);
    if (studio.subject == Subject::keyframes) keyframe_rows(session);
    if (studio.subject == Subject::keyframes || studio.subject == Subject::sweep) {
      checkbox("Let the time follow the detail", studio.follows_detail,
               "Shows each frame when its detail has appeared, as a deep zoom needs");
    }
    checkbox("Keep finished work", studio.keeps_work,
             "In a folder beside the result, so that the same export goes on after a stop, and a "
             "poster can be recoloured at once");
    ImGui::Separator();
    verdict(studio, scene);
    action_row(session);
  }
  ImGui::End();
}

}  // namespace swingmap::ui
