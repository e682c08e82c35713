#include "core/output/export/export_map.hpp"

#include "core/base/error.hpp"
#include "core/output/export/lettering.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/formats/npy.hpp"
#include "core/output/formats/png.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/formats/stb_pictures.hpp"
#include "core/output/formats/tiff.hpp"
#include "core/output/work/facts.hpp"

namespace swingmap {
namespace {

void write_map(const Plan& plan, const Sampling& sampling, const PieceSource& source,
               const std::filesystem::path& path, OutputFile& file, const Progress& afterwards) {
  const std::string extension = extension_of(path);
  if (extension == ".npy") {
    NpyWriter writer(file, plan.size(), plan.channels(), plan.scene.volume);
    return source({[&](Cell corner, const Field& values) { writer.put(corner, values); }});
  }
  if (is_vector_name(path))
    return file.write(
        vector_picture(lettered_for(plan.scene, path), sampling, source, extension == ".pdf"));
  const glm::ivec2 pixels = pixels_of(plan.scene, plan.view);
  const double dpi = plan.scene.dpi.value_or(Number()).value();
  const std::unique_ptr<PictureWriter> writer =
      extension == ".png"  ? png_writer(file, pixels, to_toml(plan), dpi)
      : is_tiff_name(path) ? tiff_writer(file, pixels, to_toml(plan), dpi)
                           : jpeg_writer(file, pixels, dpi);
  draw_picture(plan.scene, sampling, source, *writer, afterwards);
  writer->finish();
}

}  // namespace

Sampling sampling_for(const Plan& plan, const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".npy") return {plan};
  if (is_tiff_name(path)) return sampling_of(plan);
  if (!is_figure_name(path) && extension != ".jpg" && extension != ".jpeg") {
    throw InputError(
        "can't write a map as {}. End the name with .png, .jpg, .tif, .svg, .pdf, .npy or .html, "
        "or for a movie .mp4, .webm, .gif or .avi.",
        in_quotes(path.filename().string()));
  }
  Scene bare = plan.scene;
  bare.show_axes = false;
  check_pixels(pixels_of(bare, plan.view), most_pixels_across,
               "Write a .tif, or lower the size or cell size");
  return sampling_of(plan);
}

Exported export_map(const Plan& plan, EnginePool& engines, const std::filesystem::path& path,
                    const Progress& whole, const Keeping& keeping) {
  const Sampling sampling = sampling_for(plan, path);
  Engine& engine =
      engine_to_go_on_with(keeping, sampling.plan, Workload::of_map(sampling.plan), engines);
  std::optional<WorkFolder> work =
      open_work(keeping, plan, simulation_facts(sampling), engines.offer_of(engine));
  Exported exported{{}, {}, engine.name()};
  const double computing =
      keeping.shard || extension_of(path) == ".npy" ? 1 : 1 - share_afterwards(plan);
  const Progress progress = stage_of(whole, 0, computing);
  const PieceSource source = [&](const PictureSink& sink) {
    exported.summary =
        work ? compute_kept_map(sampling, engine, *work, keeping.shard.value_or(Shard()),
                                sink.values, exported.tally, progress)
             : paint_map(sampling, engine, sink, progress);
  };
  if (keeping.shard) {
    source({[](Cell /*corner*/, const Field& /*values*/) {}});
    return exported;
  }
  remove_leftovers(path);
  OutputFile file(path);
  write_map(plan, sampling, source, path, file, stage_of(whole, computing, 1));
  file.commit();
  if (work) work->tidy();
  return exported;
}

}  // namespace swingmap
