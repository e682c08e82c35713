#pragma once

#include <functional>

#include "app/session/session.hpp"

namespace swingmap::ui {

/// Opens the window, lets `begin` choose its scene, and runs it until the user quits or `goes_on`
/// says no. A reset of the GPU takes the window's contexts with it, so a new one then takes over.
void run_window(const std::function<void(Session&)>& begin,
                const std::function<bool(Session&)>& goes_on);

}  // namespace swingmap::ui
