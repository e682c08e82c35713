#include "core/base/progress.hpp"

#include <utility>

namespace swingmap {
namespace {

thread_local const std::function<bool()>* stop_is_raised = nullptr;

}  // namespace

StopSignal::StopSignal(std::function<bool()> is_raised)
    : is_raised_(std::move(is_raised)),
      before_(std::exchange(stop_is_raised, is_raised_ ? &is_raised_ : nullptr)) {}

StopSignal::~StopSignal() { stop_is_raised = before_; }

std::function<bool()> StopSignal::current() {
  return stop_is_raised != nullptr ? *stop_is_raised : nullptr;
}

void stop_if_asked() {
  if (stop_is_raised != nullptr && (*stop_is_raised)()) throw Cancelled();
}

}  // namespace swingmap
