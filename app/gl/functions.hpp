#pragma once

// OpenGL's functions, from glad 2 on Debian and from glad 1 on conda-forge.
#ifdef SWINGMAP_GLAD_1
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif
