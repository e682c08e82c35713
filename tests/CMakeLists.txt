include(GoogleTest)

add_library(test_support STATIC support/scenes.cpp support/textbook.cpp support/driver.cpp
                                support/gl_meter.cpp)
target_link_libraries(test_support PUBLIC swingmap_app)
target_compile_definitions(test_support PUBLIC SWINGMAP_PROGRAM="$<TARGET_FILE:swingmap>"
                                               SWINGMAP_SOURCE="${PROJECT_SOURCE_DIR}"
                                               SWINGMAP_PYTHON="${SWINGMAP_PYTHON}"
                                               SWINGMAP_PACKAGES="${PROJECT_BINARY_DIR}/python"
                                               SWINGMAP_CONDA="${SWINGMAP_CONDA}")

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp app/*.cpp)
if(CMAKE_CROSSCOMPILING)
  # The rest drive the program from a shell.
  list(FILTER sources INCLUDE REGEX "/tests/core/|/engine_suite_test.cpp$")
endif()
add_executable(swingmap_tests main.cpp fuzz/parsers.cpp ${sources})
unite_sources(swingmap_tests ${sources})
target_link_libraries(swingmap_tests PRIVATE test_support Eigen3::Eigen GTest::gmock)
execute_process(COMMAND ${SWINGMAP_LLVM_CONFIG} --bindir OUTPUT_VARIABLE llvm_tools
                OUTPUT_STRIP_TRAILING_WHITESPACE)
target_compile_definitions(swingmap_tests PRIVATE SWINGMAP_LLC="${llvm_tools}/llc")
if(CMAKE_CROSSCOMPILING)
  return()  # tests/download_test.sh runs them.
endif()
add_dependencies(swingmap_tests swingmap second_vendor)
target_compile_definitions(swingmap_tests PRIVATE SWINGMAP_SECOND_VENDOR="$<TARGET_FILE:second_vendor>")
gtest_discover_tests(swingmap_tests TEST_FILTER "-Window*.*:RandomUse.*" DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
# There is one mouse.
gtest_discover_tests(swingmap_tests TEST_FILTER "Window*.*:RandomUse.*" DISCOVERY_MODE PRE_TEST
                     PROPERTIES RESOURCE_LOCK display)

add_test(NAME Wayland.Smoke COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wayland_smoke.sh $<TARGET_FILE:swingmap>
                                    ${PROJECT_BINARY_DIR}/glfw-3.4 ${SWINGMAP_PYTHON} ${SWINGMAP_CONDA})
set_tests_properties(Wayland.Smoke PROPERTIES SKIP_RETURN_CODE 77)

# add_python_tests(GROUP MODULE CLASS...) makes a test of each class in tests/python/MODULE.py.
function(add_python_tests group module)
  foreach(class IN LISTS ARGN)
    add_test(NAME ${group}.${class} COMMAND ${SWINGMAP_PYTHON} -B -m unittest ${module}.${class})
    set_tests_properties(${group}.${class} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
      "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/python:${PROJECT_BINARY_DIR}/python;SWINGMAP_PROGRAM=$<TARGET_FILE:swingmap>;SWINGMAP_CONDA=${SWINGMAP_CONDA}")
  endforeach()
endfunction()
add_python_tests(Browser test_page Numbers Controls Firefox)
add_python_tests(Recordings test_recordings Layouts Motions)
if(SWINGMAP_MODULE)
  add_python_tests(Python test_package Results Evolve Manners Notebook)
  add_python_tests(Python test_process Process Frames Distribution)
endif()

add_library(second_vendor MODULE tools/second_vendor.cpp)
target_link_libraries(second_vendor PRIVATE ${CMAKE_DL_LIBS})

add_executable(write_shaders tools/write_shaders.cpp)
target_link_libraries(write_shaders PRIVATE test_support)

# It runs among Debian 13's drivers, so it needs nothing else.
add_executable(compile_shaders tools/compile_shaders.cpp)
target_include_directories(compile_shaders PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(compile_shaders PRIVATE glad)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(swingmap_bench ${benchmarks})
unite_sources(swingmap_bench ${benchmarks})
target_link_libraries(swingmap_bench PRIVATE test_support)
add_dependencies(swingmap_bench swingmap)
set_source_files_properties(bench/odeint_baseline.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast")
