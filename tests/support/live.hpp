#pragma once

#include "app/live/live_field.hpp"

namespace swingmap::testing {

/// How the window would show the plan at a chosen resolution.
inline Presentation in_colour(const Plan& plan) {
  return {.colouring = std::make_shared<const Colouring>(plan.scene)};
}

inline void show(MovingField& field, const Plan& plan) {
  field.show(std::make_shared<const Plan>(plan), in_colour(plan));
}

inline void complete(MovingField& field) {
  while (!field.is_complete()) field.catch_up(0.01);
}

inline void play(MovingField& field, double time) {
  while (field.time() < time) field.play_toward(time, 0.01);
}

inline Image image_on(MovingField& field) {
  const Picture picture = field.picture(true);
  return picture.colours->image(picture.colours->area);
}

}  // namespace swingmap::testing
