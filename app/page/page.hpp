#pragma once

#include "app/page/page_plan.hpp"
#include "core/base/progress.hpp"

namespace swingmap {

/// Without its still picture.
inline constexpr std::size_t most_page_bytes = 500'000;

/// One self-contained HTML file that plays the scene and carries it. Throws InputError if that
/// would be too large.
std::string web_page(const PagePlan& page, const Progress& progress = ignore_progress);

/// Its shaders, in GLSL ES 3.00.
struct PageShaders {
  explicit PageShaders(const Plan& plan);

  std::string cover;
  std::string step;
  std::string paint;
};

}  // namespace swingmap
