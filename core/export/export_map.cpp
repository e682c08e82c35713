#include "core/export/export_map.hpp"

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/draw/chain.hpp"
#include "core/draw/image_canvas.hpp"
#include "core/draw/map_axes.hpp"
#include "core/draw/miniatures.hpp"
#include "core/draw/overlays.hpp"
#include "core/draw/volume.hpp"
#include "core/export/sheets.hpp"
#include "core/formats/npy.hpp"
#include "core/formats/png.hpp"
#include "core/formats/scene_file.hpp"

namespace swingmap {
namespace {

/// Hands a plan's values to a sink in bands, as compute_bands() does.
using BandSource = std::function<MapSummary(const Plan&, int row_multiple, const BandSink&)>;

/// The plan with `factor` × `factor` pendulums in each of its cells.
Plan refined(const Plan& plan, int factor) {
  if (plan.network) return plan;
  Scene scene = plan.settled_scene();
  fix_spans(scene);
  scene.size = {scene.size.columns * factor, scene.size.rows * factor};
  return Plan(scene);
}

Rgba average_colour(const Colouring& colouring, const Field& field, Cell corner, int side) {
  if (side == 1) return colouring.colour(field.at(corner));
  glm::vec3 light(0);
  for (int i = 0; i < side * side; ++i) {
    light +=
        to_linear(colouring.colour(field.at({corner.column + i % side, corner.row + i / side})));
  }
  return from_linear(light / static_cast<float>(side * side));
}

MapSummary paint_cells(const Plan& plan, const BandSource& source, const Colouring& colouring,
                       Image& image) {
  const int samples = plan.scene.supersample;
  const int side = plan.scene.cell_size;
  const auto paint_band = [&](int first_row, const Field& band) {
    for_each_index(static_cast<std::size_t>(band.size.rows / samples), 1, [&](std::size_t index) {
      const int row = static_cast<int>(index);
      for (int column = 0; column < plan.size().columns; ++column) {
        const Rgba colour =
            average_colour(colouring, band, {column * samples, row * samples}, samples);
        for (int y = 0; y < side; ++y) {
          std::fill_n(&image.at(column * side, (first_row / samples + row) * side + y), side,
                      colour);
        }
      }
    });
  };
  return source(refined(plan, samples), samples, paint_band);
}

MapSummary paint_pendulums(const Plan& plan, const BandSource& source, const Colouring& colouring,
                           Image& image) {
  Field field(plan.size(), plan.channels());
  const MapSummary summary =
      source(plan, 1, [&](int first_row, const Field& band) { field.put(first_row, band); });
  paint_miniatures(plan, field, colouring, {0, 0}, glm::dvec2(plan.scene.cell_size), image);
  return summary;
}

Image with_axes(const Image& map, float em, const Scene& scene, const Colouring& colouring) {
  const glm::ivec2 corner(Point(axes_left, axes_top) * em);
  const Point key = key_size(colouring) * em;
  Image framed(corner.x + map.width + static_cast<int>(key.x + em),
               corner.y + static_cast<int>(std::max(static_cast<float>(map.height), key.y) +
                                           axes_bottom * em),
               ink::paper);
  for (int y = 0; y < map.height; ++y) {
    std::copy_n(&map.pixels[static_cast<std::size_t>(y) * map.width], map.width,
                &framed.at(corner.x, corner.y + y));
  }
  draw_on(framed, em, [&](Canvas& canvas) {
    const Rect rect{corner, corner + glm::ivec2(map.width, map.height)};
    draw_axes(canvas, rect, scene, region_of(scene), false);
    draw_key(canvas, {rect.max.x + 0.5F * em, rect.min.y}, scene, colouring);
    canvas.label({rect.max.x + key.x, rect.min.y - 1.6F * em}, {1, 0},
                 fmt::format("t = {:g} s", scene.time.value()), ink::dim);
  });
  return framed;
}

void check_picture_size(const Scene& scene) {
  const int longest = std::max(scene.size.columns, scene.size.rows) * scene.cell_size;
  if (longest > most_pixels_across) {
    throw InputError(
        "the picture would be {} pixels across, and the limit is {}. Lower the size or cell size.",
        longest, most_pixels_across);
  }
}

float text_size(const Image& image) {
  return std::round(std::max(15.0F, static_cast<float>(std::min(image.width, image.height)) / 42));
}

Picture volume_picture(const Plan& plan, const BandSource& source) {
  const Scene& scene = plan.scene;
  const Colouring colouring(scene);
  Voxels voxels;
  const MapSummary summary = source(plan, 1, [&](int first_row, const Field& band) {
    voxels.paint(plan, colouring, scene.time.value(), first_row, band);
  });
  Image image(scene.size.columns, scene.size.rows);
  const VolumeCamera camera(scene, {image.width, image.height});
  camera.render(voxels, image, scene.supersample);
  if (!scene.show_axes) return {std::move(image), summary};
  draw_on(image, text_size(image), [&](Canvas& canvas) {
    camera.draw_edges(canvas, {0, 0}, scene);
    canvas.label(Point(0.5F * canvas.em()), {0, 0}, fmt::format("t = {:g} s", scene.time.value()),
                 ink::dim);
    draw_key(canvas, {static_cast<float>(image.width) - key_size(colouring).x * canvas.em(), 0},
             scene, colouring);
  });
  return {std::move(image), summary};
}

Picture chain_picture(const Plan& plan, const BandSource& source) {
  Image image(plan.scene.size.columns, plan.scene.size.rows);
  const double time = plan.scene.time.value();
  const MapSummary summary = source(plan, 1, [&](int /*first_row*/, const Field& chain) {
    draw_frame(image, time, [&](Canvas& canvas, Rect box) {
      ChainDrawing(plan).draw(canvas, box, chain.values, time);
    });
  });
  return {std::move(image), summary};
}

Picture flat_picture(const Plan& plan, const BandSource& source) {
  const Scene& scene = plan.scene;
  if (scene.model->layout == Layout::chain && plan.gives_state())
    return chain_picture(plan, source);
  check_picture_size(scene);
  const Colouring colouring(scene);
  Image image(plan.size().columns * scene.cell_size, plan.size().rows * scene.cell_size);
  const bool miniatures = scene.map == MapKind::state && scene.cell_size >= least_miniature;
  const MapSummary summary =
      (miniatures ? paint_pendulums : paint_cells)(plan, source, colouring, image);

  const float em = text_size(image);
  if (scene.energy_contours || scene.flip_boundary) {
    draw_on(image, em, [&](Canvas& canvas) {
      draw_overlays(canvas, {{0, 0}, {image.width, image.height}},
                    trace_overlays(scene, region_of(scene)));
    });
  }
  return {scene.show_axes ? with_axes(image, em, scene, colouring) : std::move(image), summary};
}

}  // namespace

Picture render_picture(const Plan& plan, Engine& engine, const Progress& progress) {
  const auto compute = [&](const Plan& cells, int row_multiple, const BandSink& sink) {
    return compute_bands(cells, engine, row_multiple, sink, progress);
  };
  return plan.scene.volume ? volume_picture(Plan::to_draw(plan.scene), compute)
                           : flat_picture(plan, compute);
}

Image picture_of(Scene scene, const Field& field) {
  scene.supersample = 1;
  const auto hand_over = [&](const Plan& /*plan*/, int /*row_multiple*/, const BandSink& sink) {
    sink(0, field);
    return MapSummary();
  };
  return flat_picture(Plan(std::move(scene)), hand_over).image;
}

Exported export_map(const Plan& plan, EnginePool& engines, const std::filesystem::path& path,
                    const Progress& progress) {
  const std::string extension = lower_case(path.extension().string());
  const bool numbers = extension == ".npy";
  if (!numbers && extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
    throw InputError("can't write a map as {}. End the name with .png, .jpg or .npy.",
                     in_quotes(path.filename().string()));
  }
  OutputFile file(path);
  Engine& engine = engines.engine_for(numbers ? plan : Plan::to_draw(plan.scene));
  MapSummary summary;
  if (numbers) {
    NpyWriter writer(file, plan.size(), plan.channels(), plan.scene.volume);
    const auto write_band = [&](int first_row, const Field& band) {
      writer.write_rows(first_row, band);
    };
    summary = compute_bands(plan, engine, 1, write_band, progress);
  } else {
    const Picture picture = render_picture(plan, engine, progress);
    summary = picture.summary;
    file.write(extension == ".png" ? encode_png(picture.image, to_toml(plan))
                                   : encode_jpeg(picture.image));
  }
  file.commit();
  return {summary, engine.name()};
}

}  // namespace swingmap
