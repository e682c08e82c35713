#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "app/gl/context.hpp"
#include "core/compute/engines/engine.hpp"

namespace swingmap::gl {

/// Where pendulums lie on the device while the current program steps them.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  virtual ~Storage() = default;

  virtual void upload(const Kernel& kernel, int lanes, Pendulums pendulums) = 0;
  /// Pendulums to a row of the device's own layout.
  [[nodiscard]] virtual int row_length() const { return 1; }
  virtual void run_pass() = 0;
  virtual void download(std::span<double> records) = 0;
};

/// A ping-pong pair of framebuffers, for step.frag.
std::unique_ptr<Storage> make_framebuffer_storage(const Device& device);
/// The colour attachments that it needs.
int attachments_for(const Kernel& kernel, int lanes);

/// Shader storage buffers, for step.comp.
std::unique_ptr<Storage> make_buffer_storage();

}  // namespace swingmap::gl
