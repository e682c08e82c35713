#include "app/gl/gpu.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "core/base/error.hpp"

namespace swingmap::gl {
namespace {

/// There are thousands of formulas, and a driver may keep megabytes for each.
constexpr std::size_t most_programs = 48;
constexpr std::size_t most_tables = 4;
constexpr Size work_group{16, 8};  // As in pass.comp.
constexpr int table_row = 256;     // As in prelude.glsl.
constexpr int table_unit = 0;
constexpr double canary_number = 1234.5;

Program link(const Shading& shading) {
  const std::string source = shader_source(shading);
  if (shading.path == Path::compute) return link_program({{GL_COMPUTE_SHADER, source}});
  return link_program(
      {{GL_VERTEX_SHADER, shader_file("cover.vert")}, {GL_FRAGMENT_SHADER, source}});
}

void set_numbers(GLint location, std::span<const double> numbers, bool single) {
  const auto count = static_cast<GLsizei>(numbers.size());
  if (count == 0) return;
  if (!single) return glUniform1dv(location, count, numbers.data());
  const std::vector<float> floats(numbers.begin(), numbers.end());
  glUniform1fv(location, count, floats.data());
}

}  // namespace

Gpu::Compiled::Compiled(const Shading& shading) : program(link(shading)) {
  glUseProgram(program.name());
  glUniform1i(uniform("table"), table_unit);
  for (int port = 0; port < std::ssize(shading.formula->ports); ++port)
    glUniform1i(uniform(fmt::format("port{}", port).c_str()), table_unit + 1 + port);
}

Gpu::Objects::Objects() : canary({{}, {1, 1}}, 1, Format::single, framebuffers) {
  canary.bind_as_framebuffer();
  glClearBufferfv(GL_COLOR, 0, glm::value_ptr(glm::vec4(canary_number)));
}

Gpu::Gpu(std::shared_ptr<Context> context)
    : context_(std::move(context)), device_(current_device()) {}

Gpu::Objects& Gpu::objects() { return objects_ ? *objects_ : objects_.emplace(); }

Gpu::Compiled& Gpu::compiled(const Shading& shading) {
  auto& programs = objects().programs;
  const std::pair key(shading.formula->serial, shading);
  if (programs.size() == most_programs && !programs.contains(key)) {
    programs.erase(std::ranges::min_element(
        programs, {}, [](const auto& entry) { return entry.second.last_use; }));
  }
  Compiled& shader = programs.try_emplace(key, shading).first->second;
  shader.last_use = ++uses_;
  return shader;
}

void Gpu::bind_table(const Table& table) {
  auto& tables = objects().tables;
  if (tables.size() == most_tables && !tables.contains(table)) tables.clear();
  const auto [entry, is_new] = tables.try_emplace(table);
  glActiveTexture(GL_TEXTURE0 + table_unit);
  glBindTexture(GL_TEXTURE_2D, entry->second.name());
  if (!is_new) return;
  const auto rows = static_cast<int>((table->size() + table_row - 1) / table_row);
  std::vector<float> padded = *table;
  padded.resize(Size{table_row, rows}.count());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, table_row, rows, 0, GL_RED, GL_FLOAT, padded.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void Gpu::run(const Shading& shading, const Pass& pass, const Area& area, Textures& target,
              int steps, bool may_end_early) {
  if (area.is_empty()) return;
  const Compiled& shader = compiled(shading);
  is_drawing_ = true;
  glUseProgram(shader.program.name());
  if (pass.table) bind_table(pass.table);
  std::vector<glm::vec4> mappings;
  std::vector<glm::ivec4> bounds;
  for (const Source& source : pass.sources) {
    glActiveTexture(GL_TEXTURE0 + table_unit + 1 + mappings.size());
    static_cast<const Textures*>(source.planes)->bind_as_source();
    const Cell corner = source.planes->area.local(source.cells.corner);
    mappings.emplace_back(source.first_position(area), source.scale);
    bounds.emplace_back(corner.column, corner.row, source.cells.size.columns,
                        source.cells.size.rows);
  }
  if (const auto count = static_cast<GLsizei>(mappings.size()); count > 0) {
    glUniform4fv(shader.mappings, count, glm::value_ptr(mappings.front()));
    glUniform4iv(shader.bounds, count, glm::value_ptr(bounds.front()));
  }
  const Cell corner = target.area.local(area.corner);
  const Size invocations{area.size.columns, (area.size.rows + shading.lanes - 1) / shading.lanes};
  glUniform4i(shader.area, corner.column, corner.row, area.size.columns, area.size.rows);
  glUniform1i(shader.lane_rows, invocations.rows);
  glUniform1i(shader.step_count, steps);
  glUniform1i(shader.may_end_early, may_end_early ? 1 : 0);
  set_numbers(shader.shared_numbers, pass.shared, pass.formula.single);

  if (shading.path == Path::compute) {
    target.bind_as_image();
    glDispatchCompute((invocations.columns - 1) / work_group.columns + 1,
                      (invocations.rows - 1) / work_group.rows + 1, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    return;
  }
  target.bind_as_framebuffer();
  glViewport(corner.column, corner.row, invocations.columns, invocations.rows);
  glBindVertexArray(objects().no_vertices.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Gpu::wait() {
  constexpr GLuint64 a_tenth_of_a_second = 100'000'000;
  is_drawing_ = false;
  const Fence fence;
  while (!fence.has_passed(a_tenth_of_a_second)) check_for_reset();
}

void Gpu::finish() {
  // Even with nothing to wait for, a fence may queue behind the window's frame. The read sees to
  // any copies.
  if (is_drawing_) wait();
  std::array<double, 1> found{};
  objects().canary.read(objects().canary.area, found);
  check_errors("computing a map");
  if (found[0] != canary_number)
    throw GpuReset("the GPU's memory was erased. Try again, or use the cpu engine.");
}

void Gpu::recover() {
  objects_.reset();
  context_->renew();
}

}  // namespace swingmap::gl
