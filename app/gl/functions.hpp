#pragma once

// OpenGL's functions, from glad 2 on Debian and from glad 1 on conda-forge.
#ifdef SWINGMAP_GLAD_1
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif

namespace swingmap::gl {

inline void load_from(void (*(*look_up)(const char*))()) {
#ifdef SWINGMAP_GLAD_1
  gladLoadGLLoader(reinterpret_cast<GLADloadproc>(look_up));
#else
  gladLoadGL(look_up);
#endif
}

}  // namespace swingmap::gl
