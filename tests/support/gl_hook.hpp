#pragma once

#include <functional>
#include <type_traits>

#include "app/gl/functions.hpp"

namespace swingmap::testing {

/// While it lives, calls of one GL function go to another, which is given the real one first. Make
/// it and let it go while no other thread uses GL. Dear ImGui loads functions of its own.
template <auto& Slot, class = std::remove_reference_t<decltype(Slot)>>
class GlHook;

template <auto& Slot, class Result, class... Arguments>
class GlHook<Slot, Result (*)(Arguments...)> {
 public:
  using Real = Result (*)(Arguments...);

  explicit GlHook(std::function<Result(Real, Arguments...)> instead)
      : instead_(std::move(instead)) {
    hook() = this;
    if (real_ != nullptr)
      Slot = [](Arguments... arguments) { return hook()->instead_(hook()->real_, arguments...); };
  }
  GlHook(const GlHook&) = delete;
  GlHook& operator=(const GlHook&) = delete;
  ~GlHook() { Slot = real_; }

 private:
  static GlHook*& hook() {
    static GlHook* only = nullptr;
    return only;
  }

  Real real_ = Slot;
  std::function<Result(Real, Arguments...)> instead_;
};

}  // namespace swingmap::testing
