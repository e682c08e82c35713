#include "app/session/export_order.hpp"

#include <fmt/ranges.h>
#include "core/base/files.hpp"
#include "core/output/export/export_map.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/work/facts.hpp"
#include "core/output/work/keeping.hpp"

namespace swingmap {

// A keyframe has its own step; a lone scene takes the window's.
std::vector<Scene> ExportOrder::stepped() const {
  return scenes.size() == 1 ? std::vector{stepped_like(scenes.front(), stepping)} : scenes;
}

std::string ExportOrder::work_name() const {
  std::string job = fmt::format("{} {}", frames, follows_detail);
  if (timing != MovieTiming())
    job += fmt::format(" {} {}", timing.eases, fmt::join(timing.places, ","));
  if (frames > 0) {
    for (Scene scene : stepped()) {
      // The name is how a stored folder is found, so this spelling of the scene must never change.
      if (scene.integrator == nullptr) scene.integrator = &integrators::rk4;
      std::string text = to_toml(scene);
      if (scene.model->has.text == nullptr)
        text.replace(text.find("version = "), 11, "version = 1");
      job += text;
    }
  } else {
    for (const auto& [name, value] :
         simulation_facts(sampling_for(Plan(stepped().front()), "poster" + extension)))
      job += name + value;
  }
  return "swingmap-work-" + checksum_text(job);
}

Storyboard ExportOrder::board_of(std::vector<Scene> keyframes, long count, const Progress& progress,
                                 const std::filesystem::path& work) const {
  Storyboard board(std::move(keyframes), count, timing);
  if (follows_detail) board.follow_detail(progress);
  if (!predates_probes(work)) board.fit_colours();
  return board;
}

}  // namespace swingmap
