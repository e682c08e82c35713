#include "app/ui/picture_texture.hpp"

#include "app/ui/theme.hpp"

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

}  // namespace swingmap::ui
