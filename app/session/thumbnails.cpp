#include "app/session/thumbnails.hpp"

#include "core/output/export/thumbnail.hpp"

namespace swingmap {
namespace {

/// More than any screen shows at once.
constexpr std::size_t most_thumbnails = 150;

}  // namespace

Thumbnails::Thumbnail Thumbnails::of(const std::string& key, std::function<Scene()> scene,
                                     glm::ivec2 pixels) {
  queue_.deliver();
  if (const auto found = made_.find(key); found != made_.end()) return found->second;
  wanted_.push_back({key, std::move(scene), pixels});
  return {};
}

void Thumbnails::update() {
  const std::vector<Wanted> wanted = std::exchange(wanted_, {});
  if (queue_.is_busy() && std::ranges::count(wanted, making_, &Wanted::key) > 0) return;
  queue_.cancel();
  if (wanted.empty()) return;
  making_ = wanted.front().key;
  queue_.submit([this, job = wanted.front()](const Progress& /*progress*/) {
    Thumbnail thumbnail{nullptr, true};
    try {
      Image image = thumbnail_of(job.scene(), job.pixels);
      if (image.width > 0) thumbnail.image = std::make_shared<const Image>(std::move(image));
    } catch (const std::exception& error) {
      thumbnail.problem = error.what();
    }
    return [this, key = job.key, thumbnail] {
      made_[key] = thumbnail;
      oldest_first_.push_back(key);
      if (oldest_first_.size() <= most_thumbnails) return;
      made_.erase(oldest_first_.front());
      oldest_first_.pop_front();
    };
  });
}

}  // namespace swingmap
