// An EGL vendor for libglvnd to load beside Mesa. It passes all to ./mesa-copy.so, but starts no
// display if SECOND_VENDOR_FAILS is set.

#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace {

using LookUp = void* (*)(const char*);

/// The start of libglvnd's __EGLapiImports.
struct Imports {
  std::array<void*, 3> others;
  LookUp look_up;
};

LookUp mesa_look_up = nullptr;

unsigned fail_to_initialize(void* /*display*/, int* /*major*/, int* /*minor*/) { return 0; }

void* failing_look_up(const char* name) {
  return std::string_view(name) == "eglInitialize" ? reinterpret_cast<void*>(fail_to_initialize)
                                                   : mesa_look_up(name);
}

}  // namespace

[[gnu::visibility("default")]] unsigned start_vendor(std::uint32_t version, const void* exports,
                                                     void* vendor,
                                                     void* table) __asm__("__egl_Main");

unsigned start_vendor(std::uint32_t version, const void* exports, void* vendor, void* table) {
  void* const mesa = dlopen("./mesa-copy.so", RTLD_LAZY);
  if (mesa == nullptr) return 0;
  const auto start_mesa = reinterpret_cast<decltype(&start_vendor)>(dlsym(mesa, "__egl_Main"));
  const unsigned started = start_mesa(version, exports, vendor, table);
  auto* const imports = static_cast<Imports*>(table);
  mesa_look_up = imports->look_up;
  if (std::getenv("SECOND_VENDOR_FAILS") != nullptr) imports->look_up = failing_look_up;
  return started;
}
