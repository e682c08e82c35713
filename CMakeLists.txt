cmake_minimum_required(VERSION 3.24)
project(swingmap VERSION 0.2.0 LANGUAGES C CXX)

option(SWINGMAP_WINDOW "Build the program, which needs GLFW and Dear ImGui" ON)
option(SWINGMAP_MODULE "Build the Python package" OFF)
option(SWINGMAP_TESTS "Build the tests and benchmarks" OFF)
option(SWINGMAP_WERROR "Treat warnings as errors" OFF)
option(SWINGMAP_BUNDLE "Link LLVM into the program, for scripts/bundle.sh" OFF)
set(SWINGMAP_UNIT target CACHE STRING "What is compiled as one unit: file or target")
set(SWINGMAP_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The libraries also go into the Python module, which shows nothing of them to its process.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# -O3 builds much more slowly and measures no faster.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/embed.cmake)
include(cmake/layers.cmake)
include(cmake/unity.cmake)
add_subdirectory(third_party)

# Left to fuse as it likes, the compiler would round differently for each processor.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers
                    $<$<BOOL:${SWINGMAP_WERROR}>:-Werror> $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
if(WIN32)
  enable_language(RC)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  add_link_options(LINKER:--stack,0x1000000)  # See core/base/deep_stack.hpp.
endif()
if(APPLE AND SWINGMAP_CONDA)
  # The environment has a C++ library of its own, so what this macOS came with does not matter.
  add_compile_definitions(_LIBCPP_DISABLE_AVAILABILITY)
endif()
if(SWINGMAP_SANITIZE)
  # Instrumented code makes GCC see uninitialised values all over the standard library.
  add_compile_options(-fsanitize=${SWINGMAP_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -UNDEBUG
                      $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_link_options(-fsanitize=${SWINGMAP_SANITIZE})
  add_compile_definitions(SWINGMAP_SANITIZED _GLIBCXX_ASSERTIONS)
endif()
add_subdirectory(core)
add_subdirectory(app)
if(SWINGMAP_WINDOW)
  include(cmake/package.cmake)
endif()

if(SWINGMAP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
