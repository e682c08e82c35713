#include "app/session/export_order.hpp"

#include <fmt/ranges.h>
#include "core/base/files.hpp"
#include "core/output/export/export_map.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/work/facts.hpp"

namespace swingmap {

// A keyframe has its own step; a lone scene takes the window's.
std::vector<Scene> ExportOrder::stepped() const {
  return scenes.size() == 1 ? std::vector{stepped_like(scenes.front(), stepping)} : scenes;
}

std::string ExportOrder::work_name() const {
  std::string job = fmt::format("{} {}", frames, follows_detail);
  if (pacing != Pacing()) job += fmt::format(" {} {}", pacing.eases, fmt::join(pacing.places, ","));
  if (frames > 0) {
    for (Scene scene : stepped()) {
      // As earlier releases wrote it, so that their folders are found.
      if (scene.integrator == Integrator::automatic) scene.integrator = Integrator::rk4;
      job += to_toml(scene);
    }
  } else {
    for (const auto& [name, value] :
         simulation_facts(sampling_for(Plan(stepped().front()), "poster" + extension)))
      job += name + value;
  }
  return "swingmap-work-" + checksum_text(job);
}

Storyboard ExportOrder::board_of(std::vector<Scene> keyframes, long count,
                                 const Progress& progress) const {
  Storyboard board(std::move(keyframes), count, pacing);
  if (follows_detail) board.follow_detail(progress);
  board.fit_colours();
  return board;
}

}  // namespace swingmap
