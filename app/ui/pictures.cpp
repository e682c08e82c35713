#include "app/ui/pictures.hpp"

#include "app/ui/window_canvas.hpp"

namespace swingmap::ui {

void PictureTexture::upload(const void* pixels, glm::ivec2 size, bool smooth) {
  is_smooth_ = smooth;
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  if (size_ != size) {
    size_ = size;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    // The second is for a side past the device's limit.
    if (const GLenum error = glGetError(); error == GL_OUT_OF_MEMORY || error == GL_INVALID_VALUE) {
      has_failed = true;
      size_ = {0, 0};
      return;
    }
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void draw_texture(GLuint name, bool smooth, Rect rect, Rect part) {
  // Binding it also shows this context what another has painted.
  glBindTexture(GL_TEXTURE_2D, name);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, smooth ? GL_LINEAR : GL_NEAREST);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);

  // ImTextureID is a pointer in some versions of Dear ImGui and an integer in others.
  const auto id = (ImTextureID) static_cast<std::uintptr_t>(name);  // NOLINT
  ImDrawList& list = *ImGui::GetWindowDrawList();
#if IMGUI_VERSION_NUM >= 19280
  // From here on its back end overrules a texture's own filter.
  const ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  if (!smooth) list.AddCallback(platform.DrawCallback_SetSamplerNearest);
#endif
  list.AddImage(id, to_imgui(rect.min), to_imgui(rect.max), to_imgui(part.min), to_imgui(part.max));
#if IMGUI_VERSION_NUM >= 19280
  if (!smooth) list.AddCallback(platform.DrawCallback_SetSamplerLinear);
#endif
}

void Pictures::begin_frame() {
  std::erase_if(shown_, [](const auto& entry) { return !entry.second.is_used; });
  for (auto& [image, shown] : shown_) shown.is_used = false;
}

void Pictures::draw(const std::shared_ptr<const Image>& image, Rect box, bool fills) {
  const auto [entry, is_new] = shown_.try_emplace(image);
  Shown& shown = entry->second;
  if (is_new) shown.texture.upload(*image, true);
  shown.is_used = true;
  const Point scales = box.size() / Point(image->width, image->height);
  if (fills) {
    const Point part = scales / std::max(scales.x, scales.y) / 2.0F;
    return shown.texture.draw(box, {0.5F - part, 0.5F + part});
  }
  const Point part = std::min(scales.x, scales.y) / scales / 2.0F;
  shown.texture.draw({box.at(0.5F - part), box.at(0.5F + part)});
}

void Pictures::draw(const Thumbnails::Thumbnail& thumbnail, Rect box) {
  if (thumbnail.image) return draw(thumbnail.image, box, true);
  WindowCanvas canvas;
  canvas.fill(box, ink::grid);
  canvas.label(box.middle(), {0.5F, 0.5F}, thumbnail.is_done ? "no preview" : "…", ink::dim);
}

void SoftPicture::refresh(Rect rect, long revision, bool changed,
                          const std::function<void(Image&, bool is_final)>& render) {
  constexpr double seconds_a_picture = 0.012;
  constexpr double still_seconds = 0.15;
  changed = changed || pixel_size_ == 0 || rect.size() != size_ || revision != revision_;
  size_ = rect.size();
  revision_ = revision;
  if (changed) since_change_.lap();
  if (!changed && (!is_rough_ || since_change_.seconds() < still_seconds)) return;
  is_rough_ = changed;
  const glm::dvec2 size = rect.size();
  const double affordable = std::sqrt(size.x * size.y / (pixels_a_second_ * seconds_a_picture));
  pixel_size_ = changed ? std::clamp(std::ceil(2 * affordable) / 2, 1.0, 8.0) : 1;
  Image image(static_cast<int>(std::ceil(size.x / pixel_size_)),
              static_cast<int>(std::ceil(size.y / pixel_size_)));
  const Stopwatch stopwatch;
  render(image, !changed);
  if (changed)
    pixels_a_second_ = glm::mix(
        pixels_a_second_, static_cast<double>(image.pixels.size()) / stopwatch.seconds(), 0.1);
  texture_.upload(image, true);
}

}  // namespace swingmap::ui
