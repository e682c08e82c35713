#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

namespace swingmap::gl {

/// EGL is loaded at run time, so that the program starts on machines that have no GL at all.
class Egl {
  void* library_ = dlopen("libEGL.so.1", RTLD_LAZY);

  /// Becomes a function of whatever type it is stored as, or null if there is no library.
  struct Found {
    void* address;
    template <class Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }
  };
  Found core(const char* name) const { return {exists() ? dlsym(library_, name) : nullptr}; }
  Found extension(const char* name) const {
    return {exists() ? reinterpret_cast<void*>(get_proc_address(name)) : nullptr};
  }

 public:
  [[nodiscard]] bool exists() const { return library_ != nullptr; }

  PFNEGLGETPROCADDRESSPROC get_proc_address = core("eglGetProcAddress");
  PFNEGLQUERYSTRINGPROC query_string = core("eglQueryString");
  PFNEGLINITIALIZEPROC initialize = core("eglInitialize");
  PFNEGLBINDAPIPROC bind_api = core("eglBindAPI");
  PFNEGLCHOOSECONFIGPROC choose_config = core("eglChooseConfig");
  PFNEGLCREATECONTEXTPROC create_context = core("eglCreateContext");
  PFNEGLDESTROYCONTEXTPROC destroy_context = core("eglDestroyContext");
  PFNEGLMAKECURRENTPROC make_current = core("eglMakeCurrent");
  PFNEGLGETCURRENTCONTEXTPROC get_current_context = core("eglGetCurrentContext");
  PFNEGLGETPLATFORMDISPLAYEXTPROC get_platform_display = extension("eglGetPlatformDisplayEXT");
  PFNEGLQUERYDEVICESEXTPROC query_devices = extension("eglQueryDevicesEXT");
};

inline const Egl& egl() {
  static const Egl loaded;
  return loaded;
}

}  // namespace swingmap::gl
