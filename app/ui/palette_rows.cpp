#include "app/ui/panels.hpp"
#include "core/base/angles.hpp"
#include "core/output/colour/contrast.hpp"

namespace swingmap::ui {
namespace {

void swatches(Session& session) {
  constexpr int columns = 5;
  const float width = share_of_line(columns);
  const std::string current = palette_of(session.map.scene()).name;
  for (int i = 0;
       const Palette& palette : palettes_on_offer(session.map.scene(), session.library)) {
    if (i++ % columns != 0) ImGui::SameLine();
    ImGui::PushID(i);
    if (ImGui::InvisibleButton("swatch", {width, std::round(1.7F * em())}))
      choose_palette(session.map, session.library, palette);
    ImGui::PopID();
    WindowCanvas canvas;
    draw_swatch(last_item().inset(2 * canvas.hair()), palette,
                session.map.colouring()->rule().is_ramp());
    if (palette.name == current)
      canvas.outline(last_item().inset(canvas.hair()), ink::text, 2 * canvas.hair());
    describe("palette/" + palette.name, fmt::format("{}: {}", palette.name, palette.help));
  }
}

/// A click on the bar adds a stop; the handles below it are chosen and dragged.
void gradient_bar(Palette& palette, std::size_t& chosen) {
  std::vector<ColourStop>& stops = palette.stops;
  ImGui::InvisibleButton("gradient", {rest_of_line(), std::round(3 * em())});
  const Rect bar{last_item().min + Point(0.5F * em(), 0),
                 last_item().max - Point(0.5F, 1.3F) * em()};
  const float share = std::clamp(
      std::round(200 * (ImGui::GetMousePos().x - bar.min.x) / bar.size().x) / 200, 0.0F, 1.0F);
  if (ImGui::IsItemActivated()) {
    const auto nearest = std::ranges::min_element(
        stops, {}, [&](const ColourStop& stop) { return std::abs(stop.at - share); });
    chosen = nearest - stops.begin();
    if (std::abs(nearest->at - share) * bar.size().x > 0.6F * em() && stops.size() < most_stops) {
      chosen = std::ranges::upper_bound(stops, share, {}, &ColourStop::at) - stops.begin();
      stops.insert(stops.begin() + static_cast<long>(chosen),
                   {from_oklab(palette.along(share)), share});
    }
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    stops[chosen].at = std::clamp(share, chosen > 0 ? stops[chosen - 1].at : 0,
                                  chosen + 1 < stops.size() ? stops[chosen + 1].at : 1);
  }
  describe("gradient", "Click to add a colour, and drag to move one");
  draw_swatch(bar, palette, true);
  const auto handle = [&](const ColourStop& stop, float radius, Rgba rim) {
    const Point at = bar.at({stop.at, 1}) + Point(0, 0.7F * em());
    WindowCanvas().disc(at, radius * em(), rim);
    WindowCanvas(WindowCanvas::Ground::map).disc(at, (radius - 0.12F) * em(), stop.colour);
  };
  for (const ColourStop& stop : stops) handle(stop, 0.38F, ink::dim);
  handle(stops[chosen], 0.5F, ink::text);
}

void drop_from_scene(LiveMap& map, const Palette& palette) {
  map.edit([&](Scene& scene) {
    std::erase(scene.palettes, palette);
    scene.palette.clear();
  });
}

void forget_palette(Session& session, const Palette& palette) {
  session.history.make(
      session.map,
      [&session, palette] {
        session.library.remove_palette(palette.name);
        drop_from_scene(session.map, palette);
      },
      [&session, palette] { session.library.keep_palette(palette); });
}

/// A built-in palette colours two angles by a formula. These stops come as near to that as stops
/// can.
std::vector<ColourStop> ring_of(const Palette& palette) {
  constexpr int count = 8;
  std::vector<std::string> colours;
  colours.reserve(count);
  for (int i = 0; i < count; ++i)
    colours.push_back(
        to_hex(from_oklab(palette.at_angles(0, static_cast<float>(two_pi * i / count - pi)))));
  return parse_stops(colours);
}

/// Editing never changes a built-in palette, or a kept one of the same name but other colours.
bool must_be_copied(const Session& session, const Palette& palette) {
  const auto kept = std::ranges::find(session.library.palettes(), palette.name, &Palette::name);
  return is_built_in(palette) || (kept != session.library.palettes().end() &&
                                  stop_texts(kept->stops) != stop_texts(palette.stops));
}

/// With `is_borrowed`, the first change makes a copy.
void gradient_editor(Session& session, std::size_t& chosen, bool& is_borrowed) {
  Palette before = palette_of(session.map.scene());
  if (before.torus != nullptr && !session.map.colouring()->rule().is_ramp())
    before.stops = ring_of(before);
  Palette palette = before;
  chosen = std::min(chosen, palette.stops.size() - 1);
  gradient_bar(palette, chosen);
  if (const auto colour = colour_picker("stop colour", palette.stops[chosen].colour, true))
    palette.stops[chosen].colour = *colour;
  const float half = share_of_line(2);
  if (button("Remove colour", "Take out the chosen stop", half) && palette.stops.size() > 2)
    palette.stops.erase(palette.stops.begin() + static_cast<long>(chosen));
  ImGui::SameLine();
  if (is_borrowed) {
    ImGui::NewLine();
    is_borrowed = palette == before;
    palette.name = "my " + palette.name;
    if (!is_borrowed) adopt_palette(session.map, session.library, palette);
    return;
  }
  const bool forgets =
      button("Forget palette", "Take it off your list. Undo brings it back.", half);
  row("Name");
  if (const auto name = field("palette name", palette.name, "It is kept under this name");
      name && *name != palette.name)
    palette.name = free_palette_name(*name, session.map.scene(), session.library);

  if (forgets) return forget_palette(session, before);
  if (palette.name != before.name) {
    session.library.remove_palette(before.name);
    drop_from_scene(session.map, before);
  }
  if (palette != before) choose_palette(session.map, session.library, palette);
  const auto is_kept = [&](const Palette& kept) {
    return kept.name == palette.name && stop_texts(kept.stops) == stop_texts(palette.stops);
  };
  if (!ImGui::IsAnyMouseDown() && std::ranges::none_of(session.library.palettes(), is_kept))
    session.library.keep_palette(palette);
}

}  // namespace

void draw_swatch(Rect box, const Palette& palette, bool is_ramp) {
  const int slices = std::max(2, static_cast<int>(box.size().x / 3));
  WindowCanvas canvas(WindowCanvas::Ground::map);
  for (int i = 0; i < slices; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(slices);
    const auto angle = static_cast<float>(two_pi * (share - 0.5));
    canvas.fill(box.part(i, {slices, 1}),
                from_oklab(is_ramp ? palette.along(share) : palette.at_angles(angle, 2 * angle)));
  }
}

void draw_palette_rows(Session& session, Controls& controls) {
  const std::string before = palette_of(session.map.scene()).name;
  swatches(session);
  const Palette& palette = palette_of(session.map.scene());
  if (palette.name != before || (is_built_in(palette) && !controls.is_palette_borrowed))
    controls.edited_stop.reset();
  const float half = share_of_line(2);
  if (button(controls.edited_stop ? "Done###edit palette" : "Edit colours###edit palette",
             "Make or import a palette of your own, which is kept", half,
             controls.edited_stop.has_value())) {
    controls.edited_stop = controls.edited_stop ? std::nullopt : std::optional<std::size_t>(0);
    controls.is_palette_borrowed = must_be_copied(session, palette);
  }
  const Scene& scene = session.map.scene();
  if (!controls.edited_stop && (is_coupled(scene) || scene.volume || scene.map->has_labels()))
    return;
  ImGui::SameLine();
  if (!controls.edited_stop) {
    if (button("Fit to this view",
               "Spread the whole palette over what is in view, for full contrast", half))
      session.pilot.adjust(session.map, [](const Scene& shown, const Progress& /*progress*/) {
        return with_full_contrast(shown);
      });
    return;
  }
  if (button("Import…", "A GIMP palette (.gpl) or a Fractint colour map (.map)", half))
    controls.chooser.open(FileChooser::Purpose::import_palette, session);
  gradient_editor(session, *controls.edited_stop, controls.is_palette_borrowed);
}

}  // namespace swingmap::ui
