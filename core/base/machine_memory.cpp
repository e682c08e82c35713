#include "core/base/machine_memory.hpp"

#include <algorithm>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace swingmap {

double machine_memory() {
#ifdef _WIN32
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return static_cast<double>(memory.ullTotalPhys);
#else
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return std::min(
      static_cast<double>(limit.rlim_cur),
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)));
#endif
}

}  // namespace swingmap
