#pragma once

#include "app/session/session.hpp"
#include "core/output/draw/chain.hpp"
#include "core/output/draw/chain_plots.hpp"

namespace swingmap::ui {

/// Stands in for the map while the scene is a chain: its masses, which can be dragged, and its
/// plots.
class ChainView {
 public:
  /// The last item must be the button that covers `rect`.
  void draw(LiveMap& map, Rect rect);

 private:
  void take_in(const std::shared_ptr<const MapFrame>& shown);
  void handle_mouse(LiveMap& map, Rect stage);

  std::shared_ptr<const MapFrame> shown_;
  std::optional<ChainDrawing> drawing_;
  Plot response_;
  std::deque<ChainSample> samples_;
  std::optional<std::size_t> held_;
};

}  // namespace swingmap::ui
