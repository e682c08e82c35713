#include "app/ui/panels.hpp"
#include "core/output/export/picture.hpp"

namespace swingmap::ui {
namespace {

void picture_rows(Session& session, const Scene& scene) {
  static const std::vector<Choice> factors{{"None", "One pendulum for each pixel", "1"},
                                           {"Good", "2 × 2 pendulums for each pixel", "2"},
                                           {"Better", "3 × 3 pendulums for each pixel", "3"},
                                           {"Fine", "4 × 4 pendulums for each pixel", "4"},
                                           {"Finest", "8 × 8 pendulums for each pixel", "8"}};
  const std::string factor = std::to_string(scene.supersample);
  const auto known = std::ranges::find(factors, factor, &Choice::key);
  row("Smoothing");
  if (const auto chosen =
          combo("export/smoothing", known != factors.end() ? known->label : factor + " × " + factor,
                factors, "Averages several pendulums into each pixel"))
    session.exporter.smoothing = std::stoi(factors[*chosen].key);
  row("");
  setting_checkbox(session.map, "With axes and key", "show-axes");
}

using Subject = Exporter::Subject;

struct Format {
  const char* extension;
  const char* label;
  const char* tooltip;
};

constexpr std::array<Format, 6> poster_formats{{
    {".png", "PNG", "Up to 16,384 pixels across; it carries its scene"},
    {".tif", "TIFF", "For the largest posters; it carries its scene"},
    {".pdf", "PDF", "A figure for a paper, on white, with axes and a key"},
    {".svg", "SVG", "The same figure, for a drawing program or a web page"},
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

void subject_row(Exporter& exporter) {
  static const std::array<Choice, 4> subjects{{
      {"Poster", "This view at this time, at any size"},
      {"Movie: time passing", "This view, from the start to this time"},
      {"Movie: keyframes", "A zoom or flight through views that you set"},
      {"Movie: a sweep", "This view while one value changes"},
  }};
  row("Make");
  if (const auto chosen =
          combo("export/subject", subjects.at(static_cast<std::size_t>(exporter.subject)).label,
                subjects, ""))
    exporter.subject = static_cast<Subject>(*chosen);
}

void format_row(std::string& extension, std::span<const Format> formats) {
  std::vector<Choice> choices;
  std::string current;
  for (const Format& format : formats) {
    choices.emplace_back(format.label, format.tooltip);
    if (extension == format.extension) current = format.label;
  }
  row("Format");
  if (const auto chosen = combo("export/format", current, choices, ""))
    extension = formats[*chosen].extension;
}

struct UsualSize {
  const char* label;
  glm::ivec2 pixels;
  bool is_paper = false;  ///< At paper_dpi.
};
constexpr const char* paper_dpi = "300";
constexpr std::array<UsualSize, 11> usual_sizes{{{"720p screen", {1280, 720}},
                                                 {"Full HD screen", {1920, 1080}},
                                                 {"4K screen", {3840, 2160}},
                                                 {"Phone", {1080, 1920}},
                                                 {"Square", {2048, 2048}},
                                                 {"A4, upright", {2480, 3508}, true},
                                                 {"A4, sideways", {3508, 2480}, true},
                                                 {"A3, upright", {3508, 4961}, true},
                                                 {"A3, sideways", {4961, 3508}, true},
                                                 {"US Letter", {2550, 3300}, true},
                                                 {"Poster, 24 × 36 in", {7200, 10800}, true}}};

void shape_row(Session& session) {
  Exporter& exporter = session.exporter;
  std::vector<Choice> choices{{"As the window", ""}};
  std::string current = exporter.size().y == 0 ? choices.front().label : "Your own";
  for (const UsualSize& usual : usual_sizes) {
    if (usual.is_paper && exporter.subject != Subject::poster) break;
    choices.emplace_back(usual.label,
                         fmt::format("{} × {} pixels", usual.pixels.x, usual.pixels.y));
    if (usual.pixels == exporter.size()) current = usual.label;
  }
  row("Shape");
  const auto chosen =
      combo("export/shape", current, choices, "Drag the frame's corners on the map to crop it");
  if (!chosen) return;
  exporter.crop = {};
  exporter.size() =
      *chosen == 0 ? glm::ivec2(exporter.size().x, 0) : usual_sizes.at(*chosen - 1).pixels;
  if (exporter.subject == Subject::poster)
    session.map.set("dpi", *chosen > 0 && usual_sizes.at(*chosen - 1).is_paper ? paper_dpi : "");
}

void size_row(Session& session, glm::ivec2& size, const Scene& scene) {
  const glm::ivec2 shown = glm::ivec2(scene.size.columns, scene.size.rows) * scene.cell_size;
  row("Size");
  for (int axis = 0; axis < 2; ++axis) {
    ImGui::SetNextItemWidth(4.6F * em());
    const auto typed =
        field(axis == 0 ? "export/width" : "export/height",
              size[axis] > 0 ? std::to_string(size[axis]) : "",
              axis == 0 ? "Pixels across. Clear it for the window's own."
                        : "Pixels down. Leave it clear to keep the window's framing.",
              std::to_string(shown[axis]));
    if (typed)
      trying(session.notices, [&] {
        const int pixels =
            typed->empty() ? 0 : static_cast<int>(parse_whole(*typed, 1, most_cells_across));
        // A new width keeps the shape.
        if (axis == 0 && size.x > 0 && size.y > 0)
          size.y = static_cast<int>(
              std::min<double>(most_cells_across, 2 * std::ceil(0.5 * size.y * pixels / size.x)));
        size[axis] = pixels;
      });
    ImGui::SameLine();
    text(axis == 0 ? "×" : "px", ink::dim);
    if (axis == 0) ImGui::SameLine();
  }
}

void verdict(const Exporter& exporter, const Scene& scene) {
  if (!exporter.problem().empty()) return paragraph(exporter.problem(), ink::warning);
  const glm::ivec2 pixels = pixels_of(scene, View(scene));
  const std::string frames =
      exporter.frames() > 0 ? fmt::format("{} frames of ", exporter.frames()) : "";
  const glm::dvec2 centimetres =
      glm::dvec2(pixels) * 2.54 / scene.dpi.value_or(Number(1.0)).value();
  const std::string print = scene.dpi && exporter.frames() == 0
                                ? fmt::format(", {:.1f} × {:.1f} cm", centimetres.x, centimetres.y)
                                : "";
  paragraph(fmt::format("{}{} × {} px{}; {}", frames, pixels.x, pixels.y, print,
                        exporter.estimate() ? "about " + rough_duration(*exporter.estimate())
                                            : "timing it…"),
            ink::text);
}

void action_row(Session& session) {
  Exporter& exporter = session.exporter;
  if (exporter.is_exporting()) return draw_export_progress(exporter);
  if (!exporter.problem().empty()) return;
  const float half = share_of_line(2);
  if (button("Export", "It runs in the background while you explore", half, true)) exporter.start();
  ImGui::SameLine();
  if (!button("Copy as a command",
              "Saves the scenes, and copies a command that renders them on any machine", half))
    return;
  trying(session.notices, [&] {
    ImGui::SetClipboardText(exporter.save_as_command().c_str());
    session.notices.say("The command is on the clipboard. Its scenes are in " +
                        session.snapshots.folder().string());
  });
}

}  // namespace

void draw_export_progress(Exporter& exporter) {
  const double share = exporter.progress();
  const std::string left =
      share > 0.005 ? fmt::format("Exporting: {} left",
                                  rough_duration(exporter.seconds_spent() * (1 - share) / share))
                    : "Exporting";
  if (job_row(left.c_str(), share, "Cancel###export",
              "Stop. Only what was to be kept is left behind"))
    exporter.cancel();
}

void draw_export_panel(Session& session, Controls& controls) {
  Exporter& exporter = session.exporter;
  if (dock_title("Poster or movie")) exporter.is_open = false;
  ImGui::Spacing();
  subject_row(exporter);
  const bool is_poster = exporter.subject == Subject::poster;
  const Scene scene = exporter.scene(session.map);
  is_poster ? format_row(exporter.poster_extension, poster_formats)
            : format_row(exporter.movie_extension, movie_formats);
  shape_row(session);
  size_row(session, exporter.size(), scene);
  if (is_poster) setting_field(session.map, "Print dpi", "dpi", "pixels to an inch");
  picture_rows(session, scene);
  if (!is_poster) draw_movie_rows(session);
  checkbox("Resume after a stop", exporter.keeps_work,
           "Keeps what is finished in a folder beside the result. The same export then goes on "
           "from there, and a poster can be recoloured at once");
  ImGui::Separator();
  verdict(exporter, scene);
  action_row(session);
  if (!is_poster) draw_draft(session, controls);
}

}  // namespace swingmap::ui
