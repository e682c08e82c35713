#include "core/output/export/picture.hpp"

#include "core/base/error.hpp"
#include "core/output/draw/chain.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/draw/map_axes.hpp"
#include "core/output/draw/mesh_picture.hpp"
#include "core/output/draw/volume.hpp"
#include "core/output/export/lettering.hpp"
#include "core/output/export/poster.hpp"
#include "core/output/export/sheets.hpp"

namespace swingmap {
namespace {

/// Whether its size counts pixels rather than cells.
bool is_drawn_whole(const Scene& scene) {
  return scene.volume || (scene.model->is_drawn() && scene.map->is_state());
}

Image volume_image(const Scene& scene, const Plan& plan, const PieceSource& source,
                   const Progress& progress) {
  const Colouring colouring(scene, plan.view);
  Voxels voxels;
  source({[&](Cell corner, const Field& rows) {
    voxels.paint(plan, colouring, scene.time.value(), corner.row, rows);
  }});
  Image image(scene.size.columns, scene.size.rows);
  const VolumeCamera camera(scene, {image.width, image.height});
  camera.render(voxels, image, scene.supersample, progress);
  if (!scene.show_axes) return image;
  draw_on(image, text_size({image.width, image.height}, 42, 15), [&](Canvas& canvas) {
    camera.draw_edges(canvas, {0, 0}, scene);
    canvas.label(Point(0.5F * canvas.em()), {0, 0}, fmt::format("t = {:g} s", scene.time.value()),
                 ink::dim);
    draw_key(canvas, {static_cast<float>(image.width) - key_size(colouring).x * canvas.em(), 0},
             scene, colouring);
  });
  return image;
}

Image mesh_image(const Scene& scene, const Plan& plan, const PieceSource& source,
                 const Progress& progress) {
  Image image(scene.size.columns, scene.size.rows);
  source({[&](Cell /*corner*/, const Field& points) {
    const MeshPicture picture(plan, scene, {image.width, image.height}, points.values);
    picture.render(image, std::max(2, scene.supersample), progress);
    draw_on(image, text_size({image.width, image.height}, 42, 12), [&](Canvas& canvas) {
      picture.draw_marks(canvas, {0, 0});
    });
  }});
  return image;
}

Image chain_image(const Scene& scene, const Plan& plan, const PieceSource& source) {
  Image image(scene.size.columns, scene.size.rows);
  const double time = scene.time.value();
  source({[&](Cell /*corner*/, const Field& chain) {
    draw_frame(image, time, [&](Canvas& canvas, Rect box) {
      ChainDrawing(plan).draw(canvas, box, chain.values, time);
    });
  }});
  return image;
}

}  // namespace

glm::ivec2 pixels_of(const Scene& scene, const View& view) {
  if (is_drawn_whole(scene)) return {scene.size.columns, scene.size.rows};
  return Poster::Layout(scene, view, Colouring(scene, view)).whole;
}

void check_pixels(glm::ivec2 pixels, int limit, std::string_view remedy) {
  const int longest = std::max(pixels.x, pixels.y);
  if (longest <= limit) return;
  throw InputError("the picture would be {} pixels across, and the limit is {}. {}.", longest,
                   limit, remedy);
}

Sampling sampling_of(const Plan& plan) {
  const Scene& scene = plan.scene;
  if (is_drawn_whole(scene)) {
    check_pixels(pixels_of(scene, plan.view), most_pixels_across, "Lower the size");
    return {plan.to_draw()};
  }
  check_pixels(glm::ivec2(plan.size().columns, plan.size().rows) * scene.cell_size,
               most_cells_across, "Lower the size or cell size");
  const int samples = has_miniatures(scene) ? 1 : scene.supersample;
  const Plan drawn = plan.to_draw();
  if (samples == 1) return {drawn};
  return {resampled(drawn, {scene.size.columns * samples, scene.size.rows * samples}), samples,
          plan.view};
}

void draw_picture(const Scene& scene, const Sampling& sampling, const PieceSource& source,
                  PictureWriter& writer, const Progress& afterwards) {
  if (is_drawn_whole(scene)) {
    constexpr double drawing = 0.85;
    const auto draw = scene.volume ? volume_image : mesh_image;
    return writer.put_whole(
        scene.model->layout == Layout::chain
            ? chain_image(scene, sampling.plan, source)
            : draw(scene, sampling.plan, source, stage_of(afterwards, 0, drawing)),
        stage_of(afterwards, drawing, 1));
  }
  Poster poster(scene, sampling, writer);
  const auto paint = [&](Cell corner, const auto& part) { poster.paint(corner, part); };
  source({paint, has_miniatures(scene) ? nullptr : &poster.colouring(), paint});
  poster.finish();
}

double share_afterwards(const Plan& plan) {
  const Scene& scene = plan.scene;
  if (!is_drawn_whole(scene)) return 0;
  // In steps: a ray takes about one for each cell along the cube's edge, and encoding a pixel ten.
  const double drawing = static_cast<double>(scene.size.count()) *
                         (10 + scene.volume.value_or(0) * scene.supersample * scene.supersample);
  return drawing / (drawing + static_cast<double>(plan.size().count()) * scene.time.value() /
                                  plan.dt.value());
}

Image draw_image(const Scene& scene, const Sampling& sampling, const PieceSource& source) {
  ImageWriter writer(pixels_of(scene, sampling.view));
  draw_picture(scene, sampling, source, writer);
  return std::move(writer.image);
}

std::string vector_picture(const Scene& scene, const Sampling& sampling, const PieceSource& source,
                           bool as_pdf) {
  if (is_drawn_whole(scene))
    return vector_figure(page_of(scene, pixels_of(scene, sampling.view), 1), as_pdf,
                         [](Canvas& /*canvas*/) {}, draw_image(scene, sampling, source),
                         {{0, 0}, pixels_of(scene, sampling.view)});
  Scene bare = scene;
  bare.show_axes = false;
  const Colouring colouring(scene, sampling.view);
  const Poster::Layout layout(scene, sampling.view, colouring);
  return vector_figure(
      page_of(scene, layout.whole, layout.em), as_pdf,
      [&](Canvas& canvas) { layout.draw_margins(canvas, scene, colouring); },
      draw_image(bare, sampling, source), layout.map_rect());
}

Image image_of(const Scene& scene, const Image& cells) {
  const Sampling sampling{Plan(scene)};
  check_pixels(pixels_of(scene, sampling.view), most_pixels_across, "Lower the size");
  ImageWriter writer(pixels_of(scene, sampling.view));
  Poster poster(scene, sampling, writer);
  poster.paint({0, 0}, cells);
  poster.finish();
  return std::move(writer.image);
}

Image draw_image(const Plan& plan, Engine& engine, const Progress& progress) {
  const Sampling sampling = sampling_of(plan);
  return draw_image(plan.scene, sampling,
                    [&](const PictureSink& sink) { paint_map(sampling, engine, sink, progress); });
}

Image image_of(Scene scene, const Field& field) {
  scene.supersample = 1;
  const Sampling sampling{Plan(scene).to_draw()};
  check_pixels(pixels_of(scene, sampling.view), most_pixels_across, "Lower the size");
  return draw_image(scene, sampling, [&](const PictureSink& sink) { sink.values({0, 0}, field); });
}

}  // namespace swingmap
