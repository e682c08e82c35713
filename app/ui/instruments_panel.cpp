#include "app/ui/panels.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/export/sheets.hpp"
#include "core/output/reports/sweep.hpp"

namespace swingmap::ui {
namespace {

/// `value` is NAME=FROM:TO, or empty for the usual sweep.
void sweep_rows(Session& session, const commands::Row& own, std::string& value) {
  const Scene& scene = session.map.scene();
  const std::vector<std::string> names = sweepable_names(scene);
  if (names.empty()) return paragraph("This system has no parameter to vary.", ink::warning);
  if (std::ranges::count(names, value.substr(0, value.find('='))) == 0) value.clear();
  std::vector<std::string> parts =
      split(value.empty() ? own.sweep(scene, names.front()) : value, "=:");
  parts.resize(3);
  std::string name = parts[0];
  std::array ends{parts[1], parts[2]};
  if (!draw_sweep_rows(session, "measure", names, name, ends)) return;
  value =
      name != parts[0] ? own.sweep(scene, name) : fmt::format("{}={}:{}", name, ends[0], ends[1]);
}

void option_row(Session& session, Controls& controls, const commands::Row& own) {
  const std::vector<commands::Option>& options = session.instruments.shown->command->options;
  const auto option = std::ranges::find(options, own.option, &commands::Option::name);
  std::string& value = session.instruments.typed[own.option];
  if (own.sweep != nullptr) {
    sweep_rows(session, own, value);
  } else if (option != options.end() && option->kind == commands::Option::Kind::positional) {
    if (button(own.label, own.tooltip, -1))
      controls.chooser.open(FileChooser::Purpose::open, session);
  } else if (bool on = !value.empty(); option != options.end() && option->placeholder.empty()) {
    if (checkbox(own.label, on, own.tooltip)) value = on ? "yes" : "";
  } else {
    row(own.label);
    if (const auto typed = field(std::string("measure/") + own.label, value, own.tooltip, own.hint))
      value = trimmed(*typed);
  }
}

/// Takes a band of the panel, so many lines high.
Rect take_band(float lines) {
  ImGui::Dummy({rest_of_line(), std::round(lines * em())});
  return {glm::round(last_item().min), glm::round(last_item().max)};
}

void draw_recording_beside_model(Playback& clock, const FitReport& fit) {
  const std::array<Swing, 2> swings{{{"Recording", ink::accent, &fit.model, &fit.recorded},
                                     {"Model", ink::warning, &fit.model, &fit.model.track}}};
  const Rect stage = take_band(8.5F);
  landmarks()["measure/stage"] = stage;
  WindowCanvas canvas;
  for (int i = 0; i < 2; ++i) {
    const Swing& swing = swings.at(i);
    const Rect box = stage.part(i, {2, 1});
    const Rig rig(canvas, box, swings);
    rig.draw_guides();
    draw_with_trail(rig, swing, clock.time(), 100 * swing.track->interval);
    canvas.label(box.min, {0, 0},
                 i == 1 && clock.time() > fit.holds_until ? "Model, parted" : swing.name,
                 swing.colour);
  }
  transport("recording", clock);
  timeline("recording", clock, 0);
}

void draw_result(Session& session, Controls& controls, const Instruments::Result& result) {
  const Report& report = *result.report;
  for (const std::string& warning : report.warnings) paragraph("Note: " + warning, ink::warning);
  // A fit's first finding is its verdict.
  if (result.fit) paragraph(report.findings.front(), ink::text);
  if (result.fit) draw_recording_beside_model(session.instruments.clock, *result.fit);
  if (!report.plots.empty()) {
    const Rect box = take_band(18);
    const glm::ivec2 size(box.size());
    auto& [texture, shown, is_light] = controls.plots;
    if (shown != result.report || texture.size() != size ||
        is_light != session.preferences.light_theme) {
      shown = result.report;
      is_light = session.preferences.light_theme;
      Image image(size.x, size.y, themed(ink::paper));
      draw_on(
          image, em(),
          [&](Canvas& canvas) {
            draw_plots(canvas, {{0, 0}, size}, report.plots);
          },
          {0, 0}, is_light);
      texture.upload(image);
    }
    texture.draw(box);
    landmarks()["measure/plot"] = box;
  }
  for (const std::string& finding : std::span(report.findings).subspan(result.fit ? 1 : 0))
    paragraph(finding, ink::text);
}

void save_row(Session& session, const Instruments::Result& result) {
  constexpr std::array<std::pair<const char*, const char*>, 4> files{
      {{"Save CSV", "-measured.csv"},
       {"Save PNG", "-measured.png"},
       {"Save SVG", "-measured.svg"},
       {"Save PDF", "-measured.pdf"}}};
  const float width = share_of_line(4);
  for (const auto& [label, suffix] : std::span(files).first(result.report->plots.empty() ? 1 : 4)) {
    if (button(label, "Into the folder that the Save tab names", width))
      session.snapshots.save_report(result.scene, result.report, suffix);
    ImGui::SameLine();
  }
}

}  // namespace

void draw_instruments_panel(Session& session, Controls& controls) {
  Instruments& instruments = session.instruments;
  if (dock_title("Measure")) instruments.is_open = false;
  const float quarter = share_of_line(4);
  for (std::size_t i = 0; const Instruments::Entry& entry : Instruments::pages()) {
    if (i++ % 4 != 0) ImGui::SameLine();
    if (button(entry.page->title, "", quarter, instruments.shown == &entry))
      instruments.shown = &entry;
  }

  const commands::Page& page = *instruments.shown->page;
  const bool is_fit = instruments.shown->command->has_option("recording");
  ImGui::BeginChild("found", {0, -ImGui::GetFrameHeightWithSpacing()});
  if (!is_fit || instruments.result() == nullptr) paragraph(page.about);
  for (const commands::Row& own : page.rows) option_row(session, controls, own);
  if (fold("Options", is_fit ? "For a file that is misread, or to fit other parameters"
                             : "How long to run, and what to take")) {
    for (const commands::Row& own : page.folded_rows) option_row(session, controls, own);
  }
  if (instruments.is_busy()) {
    if (job_row("Measuring", instruments.progress(), "Stop###measuring",
                "Give up this measurement"))
      instruments.cancel();
  } else if ((!is_fit || !instruments.typed["recording"].empty()) &&
             button(is_fit ? "Fit again###measure" : "Measure###measure",
                    "With the map as it now is", -1, !is_fit)) {
    trying(session.notices, [&] { instruments.measure(session.map, session.launch); });
  }
  if (instruments.result() != nullptr) draw_result(session, controls, *instruments.result());
  ImGui::EndChild();
  if (instruments.result() != nullptr) save_row(session, *instruments.result());
}

}  // namespace swingmap::ui
