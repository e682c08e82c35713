#pragma once

#include <map>

#include "app/gl/context.hpp"
#include "app/gl/shader_source.hpp"
#include "app/gl/textures.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap::gl {

/// A context, with the objects that its engines run passes with.
class Gpu {
 public:
  explicit Gpu(std::shared_ptr<Context> context);

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] Framebuffers& framebuffers() { return objects().framebuffers; }

  /// Planes that an engine keeps from call to call.
  [[nodiscard]] std::unique_ptr<Planes>& scratch() { return objects().scratch; }

  /// Starts a pass over an area. A formula that is fed back takes `steps`.
  void run(const Shading& shading, const Pass& pass, const Area& area, Textures& target,
           int steps = 1, bool may_end_early = true);

  /// What has been seen of a shader that steps.
  struct History {
    std::optional<bool> works;
    StepMeter meter;  ///< While all its pendulums are busy.
    long passes = 0;
  };
  History& history_of(const Shading& shading) { return compiled(shading).history; }
  /// Sleeps on a fence until all passes are done.
  void wait();
  /// The same, and then throws GpuReset, GpuFull or Failure if their results can't be trusted.
  void finish();
  /// See Engine::recover().
  void recover();

 private:
  struct Compiled {
    explicit Compiled(const Shading& shading);
    [[nodiscard]] GLint uniform(const char* name) const {
      return glGetUniformLocation(program.name(), name);
    }

    Program program;
    GLint area = uniform("area");
    GLint lane_rows = uniform("lane_rows");
    GLint step_count = uniform("step_count");
    GLint may_end_early = uniform("may_end_early");
    GLint shared_numbers = uniform("shared_numbers");
    GLint mappings = uniform("mappings");
    GLint bounds = uniform("bounds");
    History history;
    long last_use = 0;
  };

  /// All that is lost in a reset.
  struct Objects {
    Objects();

    Framebuffers framebuffers;
    VertexArray no_vertices;
    /// A known number in a framebuffer. Some drivers erase those on suspending, without a word.
    Textures canary;
    std::map<std::pair<std::uint64_t, Shading>, Compiled> programs;  ///< By Formula::serial.
    std::map<Table, Texture> tables;
    std::unique_ptr<Planes> scratch;
  };

  Objects& objects();
  Compiled& compiled(const Shading& shading);
  void bind_table(const Table& table);

  std::shared_ptr<Context> context_;  // First, so that it outlives the objects made in it.
  Device device_;
  std::optional<Objects> objects_;
  long uses_ = 0;
  bool is_drawing_ = false;  ///< A shader has been run since the last wait.
};

}  // namespace swingmap::gl
