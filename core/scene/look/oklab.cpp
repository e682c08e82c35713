#include "core/scene/look/oklab.hpp"

#include <array>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

namespace swingmap {
namespace {

// Ottosson's matrices, written row by row; they multiply from the right.
const glm::mat3 cones_from_light(0.4122214708F, 0.5363325363F, 0.0514459929F,  //
                                 0.2119034982F, 0.6806995451F, 0.1073969566F,  //
                                 0.0883024619F, 0.2817188376F, 0.6299787005F);
const glm::mat3 lab_from_cones(0.2104542553F, 0.7936177850F, -0.0040720468F,  //
                               1.9779984951F, -2.4285922050F, 0.4505937099F,  //
                               0.0259040371F, 0.7827717662F, -0.8086757660F);

}  // namespace

Oklab oklch(float lightness, float chroma, float hue) {
  return {lightness, chroma * std::cos(hue), chroma * std::sin(hue)};
}

Oklab to_oklab(Rgba colour) {
  return glm::pow(to_linear(colour) * cones_from_light, glm::vec3(1.0F / 3)) * lab_from_cones;
}

Rgba from_oklab(Oklab colour) {
  static const glm::mat3 cones_from_lab = glm::inverse(lab_from_cones);
  static const glm::mat3 light_from_cones = glm::inverse(cones_from_light);
  const glm::vec3 roots = colour * cones_from_lab;
  return from_linear((roots * roots * roots) * light_from_cones);
}

glm::vec3 to_linear(Rgba colour) {
  static const std::array<float, 256> light = [] {
    std::array<float, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
      table[i] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255)).x;
    }
    return table;
  }();
  return {light[colour.r], light[colour.g], light[colour.b]};
}

Rgba from_linear(glm::vec3 light) {
  const glm::vec<3, std::uint8_t> bytes(glm::convertLinearToSRGB(light, 2.4F) * 255.0F + 0.5F);
  return {bytes.x, bytes.y, bytes.z};
}

}  // namespace swingmap
