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

enum class FileKind { npy, png, jpeg, tiff, svg, pdf };

FileKind format_of(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (is_vector_name(path)) return extension == ".pdf" ? FileKind::pdf : FileKind::svg;
  if (extension == ".npy") return FileKind::npy;
  if (extension == ".png") return FileKind::png;
  if (extension == ".jpg" || extension == ".jpeg") return FileKind::jpeg;
  if (extension == ".tif" || extension == ".tiff") return FileKind::tiff;
  throw InputError(
      "can't write a map as {}. End the name with .png, .jpg, .tif, .svg, .pdf, .npy or .html, or "
      "for a movie .mp4, .webm, .gif or .avi.",
      in_quotes(path.filename().string()));
}

void write_map(const Plan& plan, const Sampling& sampling, const PieceSource& source,
               FileKind format, OutputFile& file, const Progress& afterwards) {
  if (format == FileKind::npy) {
    NpyWriter writer(file, plan.size(), plan.channels(), plan.scene.volume);
    return source({[&](Cell corner, const Field& values) { writer.put(corner, values); }});
  }
  if (format == FileKind::svg || format == FileKind::pdf)
    return file.write(vector_picture(lettered_for(plan.scene, "a.svg"), sampling, source,
                                     format == FileKind::pdf));
  const glm::ivec2 pixels = pixels_of(plan.scene, plan.view);
  const double dpi = plan.scene.dpi.value_or(Number()).value();
  const std::unique_ptr<PictureWriter> writer =
      format == FileKind::png    ? png_writer(file, pixels, to_toml(plan), dpi)
      : format == FileKind::tiff ? tiff_writer(file, pixels, to_toml(plan), dpi)
                                 : jpeg_writer(file, pixels, dpi);
  draw_picture(plan.scene, sampling, source, *writer, afterwards);
  writer->finish();
}

}  // namespace

Sampling sampling_for(const Plan& plan, const std::filesystem::path& path) {
  const FileKind format = format_of(path);
  if (format == FileKind::npy) return {plan};
  if (format != FileKind::tiff) {
    Scene bare = plan.scene;
    bare.show_axes = false;
    check_pixels(pixels_of(bare, plan.view), most_pixels_across,
                 "Write a .tif, or lower the size or cell size");
  }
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
      keeping.shard || format_of(path) == FileKind::npy ? 1 : 1 - share_afterwards(plan);
  const Progress progress = stage_of(whole, 0, computing);
  const PieceSource source = [&](const PictureSink& sink) {
    exported.summary =
        work ? compute_kept_map(sampling, engine, *work, keeping.shard.value_or(Shard()),
                                sink.values, exported.tally, progress)
             : paint_map(sampling,
                         {engine, sink.colouring != nullptr && engines.has_doubles(engine)}, sink,
                         progress);
  };
  if (keeping.shard) {
    source({[](Cell /*corner*/, const Field& /*values*/) {}});
    return exported;
  }
  remove_leftovers(path);
  OutputFile file(path);
  write_map(plan, sampling, source, format_of(path), file, stage_of(whole, computing, 1));
  file.commit();

  if (work) work->tidy();
  return exported;
}

}  // namespace swingmap
