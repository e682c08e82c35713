#include "core/scene/look/rgba.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {

Rgba parse_colour(std::string_view text) {
  std::string hex = lower_case(trimmed(text));
  if (hex.starts_with('#')) hex.erase(0, 1);
  if (hex.size() == 3) hex = {hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]};
  if (hex.size() != 6 || hex.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw InputError("{} is not a colour. Write it like \"#ff8800\".", in_quotes(text));
  }
  return rgb(static_cast<std::uint32_t>(std::stoul(hex, nullptr, 16)));
}

std::string to_hex(Rgba colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

}  // namespace swingmap
