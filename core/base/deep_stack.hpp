#pragma once

#include <functional>

namespace swingmap {

/// Runs `work` on a new thread with a stack of 16 MB, waits for it, and throws whatever it threw.
/// A driver's shader compiler recurses once for each operation in a row, and macOS gives a thread
/// only 512 KB. Every thread that may open a GL context starts with this.
void on_deep_stack(const std::function<void()>& work);

}  // namespace swingmap
