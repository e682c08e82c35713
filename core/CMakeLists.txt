# The kernels come first because they take longest to build.
foreach(scalar float double)
  add_library(kernels_${scalar} OBJECT engine/cpu_kernels.cpp)
  target_compile_definitions(kernels_${scalar} PRIVATE SWINGMAP_SCALAR=${scalar})
  target_include_directories(kernels_${scalar} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(kernels_${scalar} PRIVATE hwy::hwy glm::glm Boost::headers)
  # They must be optimised in every build type: see the note on flattening in the source.
  # Scheduling before register allocation spares GCC many spills, for about 13% more speed.
  target_compile_options(kernels_${scalar} PRIVATE
    $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2 -ffp-contract=fast>
    $<$<CXX_COMPILER_ID:GNU>:-fschedule-insns -fsched-pressure -Wno-psabi>)
  if(SWINGMAP_SANITIZE)
    # Only their use of the heap is checked: checks on their locals keep vectors out of registers.
    target_compile_options(kernels_${scalar} PRIVATE -fno-sanitize=undefined,thread -g0 -U_GLIBCXX_ASSERTIONS
      -fno-sanitize-address-use-after-scope $<$<CXX_COMPILER_ID:GNU>:--param=asan-stack=0>)
  endif()
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "cpu_kernels.cpp$")
add_library(swingmap_core STATIC ${sources})
unite_sources(swingmap_core ${sources})
embed_files(swingmap_core embedded_fonts ${SWINGMAP_FONT})
target_include_directories(swingmap_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(swingmap_core PUBLIC SWINGMAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(swingmap_core
  PUBLIC Boost::headers fmt::fmt glm::glm PkgConfig::mpfr tomlplusplus::tomlplusplus Threads::Threads
  PRIVATE kernels_float kernels_double Eigen3::Eigen hwy::hwy TBB::tbb ZLIB::ZLIB PNG::PNG TIFF::TIFF
          Boost::filesystem PkgConfig::cairo PkgConfig::stb)
