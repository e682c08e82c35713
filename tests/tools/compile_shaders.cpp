// Compiles the shaders that it is given on EGL's first device, and prints all that the driver says
// of them. scripts/drivers.sh reads that.

#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>

#include <array>
#include <span>
#include "app/gl/egl.hpp"
#include "app/gl/functions.hpp"

namespace {

void attach(GLuint program, GLenum kind, const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(name).rdbuf();
  const std::string source = text.str();
  const char* const start = source.c_str();
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

void print_message(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                   GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
  std::puts(message);
}

}  // namespace

int main(int argc, char** argv) {
  const auto& egl = swingmap::gl::egl();
  EGLDisplay display = egl.get_platform_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  egl.initialize(display, nullptr, nullptr);
  egl.bind_api(EGL_OPENGL_API);
  const std::array<EGLint, 7> wishes{EGL_CONTEXT_MAJOR_VERSION,
                                     4,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_DEBUG,
                                     EGL_TRUE,
                                     EGL_NONE};
  EGLContext context = egl.create_context(display, nullptr, nullptr, wishes.data());
  if (context == nullptr || egl.make_current(display, nullptr, nullptr, context) == EGL_FALSE)
    return 1;
  swingmap::gl::load_from(egl.get_proc_address);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
  glDebugMessageCallback(print_message, nullptr);
  std::printf("device %s\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  int status = 0;
  for (const std::string name : std::span(argv + 1, argv + argc)) {
    const GLuint program = glCreateProgram();
    const bool computes = name.ends_with(".comp");
    if (!computes)
      attach(program, GL_VERTEX_SHADER, name.starts_with("page") ? "page.vert" : "cover.vert");
    attach(program, computes ? GL_COMPUTE_SHADER : GL_FRAGMENT_SHADER, name);
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glDeleteProgram(program);
    std::printf("%s %s\n", is_linked != 0 ? "compiled" : "refused", name.c_str());
    if (is_linked == 0) status = 1;
  }
  return status;
}
