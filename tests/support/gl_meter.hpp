#pragma once

#include <atomic>
#include <memory>
#include <vector>

namespace swingmap::testing {

/// While it lives, counts what our own GL calls move between host and device, and times them. See
/// GlHook for when it may be made.
class GlMeter {
 public:
  /// With `skips_drawing` the device seems infinitely fast, and its results mean nothing.
  explicit GlMeter(bool skips_drawing = false);

  /// Pixels in either direction, and uniforms.
  std::atomic<double> bytes = 0;
  std::atomic<double> driver_seconds = 0;

 private:
  template <auto& Slot, class Bytes>
  void watch(Bytes bytes_of);
  template <auto&... Slots>
  void time();

  std::vector<std::shared_ptr<void>> hooks_;
};

}  // namespace swingmap::testing
