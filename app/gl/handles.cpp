#include "app/gl/handles.hpp"

#include <array>

#include "app/gl/context.hpp"
#include "core/base/error.hpp"

namespace swingmap::gl {

Program link_program(std::initializer_list<std::pair<GLenum, std::string>> stages) {
  Program program;
  std::array<char, 2048> buffer{};
  std::string log;
  for (const auto& [type, source] : stages) {
    const GLuint shader = glCreateShader(type);
    const char* const text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, buffer.size(), nullptr, buffer.data());
    log += buffer.data();
    glAttachShader(program.name(), shader);
    glDeleteShader(shader);  // The program keeps it alive.
  }
  glLinkProgram(program.name());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    check_for_reset();
    glGetProgramInfoLog(program.name(), buffer.size(), nullptr, buffer.data());
    throw Failure("the driver refused a shader; use the cpu engine. It said: {}{}", log,
                  buffer.data());
  }
  return program;
}

}  // namespace swingmap::gl
