#include "app/session/instruments.hpp"

#include "core/base/error.hpp"
#include "core/output/reports/sweep.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// The fitted pendulum's whole map, with a pin where the recording starts.
Scene map_of_fit(const FitReport& fit) {
  Scene scene = fit.scene;
  Pin pin{"Recording", pin_colour(0), {}};
  for (const std::string& axis : scene.axes) pin.values.insert(scene.values.extract(axis));
  scene.pins = {pin};
  scene.width = scene.height = std::nullopt;
  return scene;
}

/// The panel shows the report itself, so it has no use for messages.
struct PanelConsole final : commands::Console {
  explicit PanelConsole(Progress its_progress) : whole(std::move(its_progress)) {}
  void say(Tone /*tone*/, const std::string& /*message*/) override {}
  Progress progress(const std::string& /*activity*/, bool /*quiet*/) override { return whole; }
  void print(std::string_view /*text*/) override {}
  void take_fit(const FitReport& report) override { fit = std::make_shared<FitReport>(report); }

  Progress whole;
  std::shared_ptr<const FitReport> fit;
};

Instruments::Result measured(const Instruments::Entry& entry, Scene scene,
                             const std::map<std::string, std::string>& texts,
                             const Progress& progress) {
  PanelConsole console(progress);
  commands::Request request(console);
  for (const auto& [name, text] : texts) request.give(name, text);
  try {
    apply_given(scene, request.settings, {});
    const commands::Measure measure =
        entry.page->measure != nullptr ? entry.page->measure : entry.command->measure;
    const auto report = std::make_shared<const Report>(measure(request, scene));
    return {&entry, scene, report, console.fit};
  } catch (const InputError& error) {
    // Messages name the command line's options, which here are rows of the panel.
    std::string message = error.what();
    for (const commands::Row& row : entry.page->folded_rows)
      message = replaced(message, fmt::format("--{}", row.option), fmt::format("“{}”", row.label));
    throw InputError("{}{}", message, message == error.what() ? "" : " Look under “Options”.");
  }
}

}  // namespace

std::span<const Instruments::Entry> Instruments::pages() {
  static const std::vector<Entry> list = [] {
    std::vector<Entry> all;
    for (const commands::Command& command : commands::all_commands()) {
      for (const commands::Page& page : command.pages) all.push_back({&command, &page});
    }
    return all;
  }();
  return list;
}

void Instruments::take_recording(const std::filesystem::path& file) {
  shown = &*std::ranges::find_if(
      pages(), [](const Entry& entry) { return entry.command->has_option("recording"); });
  typed["recording"] = file.string();
}

void Instruments::measure(const LiveMap& map, const Launch& launch) {
  Scene scene = map.navigator.framed(map.plan().size());
  if (shown->page->follows_launch && launch.is_open()) scene = centred_on(scene, launch.values());
  std::map<std::string, std::string> texts;
  const std::vector<std::string> names = sweepable_names(scene);
  for (const auto* rows : {&shown->page->rows, &shown->page->folded_rows}) {
    for (const commands::Row& row : *rows) {
      std::string text = typed[row.option];
      if (text.empty() && row.sweep != nullptr && !names.empty())
        text = row.sweep(scene, names.front());
      if (!text.empty()) texts[row.option] = text;
      // The map's own time was not chosen for measuring.
      if (row.option == std::string_view("time")) scene.time = usual_time(scene);
    }
  }

  if (shown->page->follows_clock && scene.map->has_outcomes && scene.map->has_event())
    texts.try_emplace("time", Number(map.playback.time()).text());
  queue_.cancel();
  queue_.submit([this, scene, texts, entry = shown](const Progress& progress) {
    return [this, found = measured(*entry, scene, texts, progress)] {
      result_ = found;
      has_new_fit_ = found.fit != nullptr;
    };
  });
}

void Instruments::update(const std::function<void(const Scene&)>& open, double seconds) {
  queue_.deliver();
  if (std::exchange(has_new_fit_, false)) {
    open(map_of_fit(*result_->fit));
    clock = {};
    clock.set_end(result_->fit->recorded.duration());
    clock.play();
  }
  if (!is_open || result() == nullptr) clock.pause();
  clock.tick(seconds, never, never);
}

}  // namespace swingmap
