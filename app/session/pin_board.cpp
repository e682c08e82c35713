#include "app/session/pin_board.hpp"

#include "core/base/error.hpp"

namespace swingmap {
namespace {

/// A Poincaré section needs hundreds of crossings to show its shape.
constexpr double section_lengths = 12;

}  // namespace

std::string pin_letter(std::size_t index) {
  constexpr std::size_t letters = 26;
  return (index < letters ? "" : pin_letter(index / letters - 1)) +
         static_cast<char>('A' + index % letters);
}

std::string pin_name(const Scene& scene, std::size_t index) {
  const std::string& name = scene.pins.at(index).name;
  return name.empty() ? "Pin " + pin_letter(index) : name;
}

void PinBoard::add(LiveMap& map, Assignments values, std::string name) {
  map.edit([&](Scene& scene) {
    if (scene.pins.size() == most_pins) {
      throw InputError("A scene holds up to {} pins. Remove one first.", most_pins);
    }
    std::size_t free = 0;
    const auto is_taken = [&](const Pin& pin) { return pin.colour == pin_colour(free); };
    while (free < scene.pins.size() && std::ranges::any_of(scene.pins, is_taken)) ++free;
    scene.pins.push_back({std::move(name), pin_colour(free), std::move(values)});
  });
}

void PinBoard::show(const LiveMap& map) {
  is_open = true;
  extended_to_ = 0;
  const double start = study_start(map.plan(), map.playback.time());
  clock.unit = map.playback.unit;
  clock.set_end(std::max(clock.end(), start + clock.unit));
  clock.seek(start);
  clock.play();
}

void PinBoard::update(const Plan& map, double seconds) {
  const Scene& scene = map.scene;
  queue_.deliver();
  is_open = is_open && !scene.pins.empty();
  if (!is_open) return clock.pause();
  std::vector<Scene> centred;
  double duration = never;
  for (const Pin& pin : scene.pins) {
    centred.push_back(picked_from(map, pin.values));
    duration = std::min(duration, study_duration(centred.back()));
  }
  const double section = section_lengths * duration;
  if (!queue_.is_busy() && clock.is_near_its_end()) {
    extended_to_ = never;
    for (const Scene& one : centred)
      extended_to_ = std::min(extended_to_, longer_duration(one, clock.end()));
  }
  duration = std::max(duration, extended_to_);
  std::vector<Order> orders;
  orders.reserve(centred.size());
  for (const Scene& one : centred) orders.push_back({Subject(one), duration});
  clock.set_end(duration);
  if (!studies_.empty()) clock.tick(seconds, never, never);
  // A young round is left to finish, so that the plots keep up while a pin is dragged.
  if (orders == ordered_ || (queue_.is_busy() && since_ordered_.seconds() < 0.5)) return;

  queue_.cancel();
  since_ordered_.lap();
  ordered_ = orders;
  queue_.submit([=, this, known = studied_, old = studies_](const Progress& progress) {
    std::vector<std::shared_ptr<const Study>> studies;
    for (std::size_t i = 0; i < orders.size(); ++i) {
      const auto same = std::ranges::find(known, orders[i]);
      const auto count = static_cast<double>(orders.size());
      const Progress part =
          stage_of(progress, static_cast<double>(i) / count, static_cast<double>(i + 1) / count);
      studies.push_back(same != known.end()
                            ? old[same - known.begin()]
                            : std::make_shared<const Study>(study_of(
                                  centred[i], duration, std::max(section, duration), part)));
    }
    return [=, this] {
      studied_ = orders;
      studies_ = studies;
    };
  });
}

std::vector<Swing> PinBoard::swings(const Scene& scene) const {
  std::vector<Swing> swings;
  for (std::size_t i = 0; i < std::min(studies_.size(), scene.pins.size()); ++i) {
    swings.push_back(
        {pin_name(scene, i), scene.pins[i].colour, studies_[i].get(), &studies_[i]->track});
  }
  return swings;
}

}  // namespace swingmap
