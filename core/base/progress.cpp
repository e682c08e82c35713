#include "core/base/progress.hpp"

#include <utility>

namespace swingmap {
namespace {

thread_local std::function<bool()> stop_is_raised;

}  // namespace

StopSignal::StopSignal(std::function<bool()> is_raised)
    : before_(std::exchange(stop_is_raised, std::move(is_raised))) {}

StopSignal::~StopSignal() { stop_is_raised = std::move(before_); }

std::function<bool()> StopSignal::current() { return stop_is_raised; }

void stop_if_asked() {
  if (stop_is_raised && stop_is_raised()) throw Cancelled();
}

}  // namespace swingmap
