# Puts the package `swingmap` together in the build's folder `python`.
set(package ${PROJECT_BINARY_DIR}/python/swingmap)

set(Python_EXECUTABLE ${SWINGMAP_PYTHON})
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_path(SWINGMAP_PYBIND11 pybind11/pybind11.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(swingmap_python MODULE WITH_SOABI ${sources})
unite_sources(swingmap_python ${sources})
target_include_directories(swingmap_python SYSTEM PRIVATE ${SWINGMAP_PYBIND11})
target_link_libraries(swingmap_python PRIVATE swingmap_commands)
set_target_properties(swingmap_python PROPERTIES OUTPUT_NAME _core INSTALL_RPATH_USE_LINK_PATH ON
                      LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)

file(GLOB modules CONFIGURE_DEPENDS swingmap/*.py swingmap/*.pyi swingmap/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
  configure_file(${module} ${package}/ COPYONLY)
endforeach()

# A build without the program installs what a wheel holds.
if(NOT SWINGMAP_WINDOW)
  install(TARGETS swingmap_python DESTINATION swingmap)
  install(FILES ${modules} DESTINATION swingmap)
  set(notices swingmap/built-in)
  include(${PROJECT_SOURCE_DIR}/cmake/notices.cmake)
endif()
