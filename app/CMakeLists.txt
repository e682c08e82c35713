file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp gl/*.cpp ui/*.cpp)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/scenes/*.toml)

add_library(swingmap_app STATIC ${sources})
unite_sources(swingmap_app ${sources})
embed_files(swingmap_app embedded_shaders ${shaders})
embed_files(swingmap_app embedded_scenes ${scenes})
target_link_libraries(swingmap_app PUBLIC swingmap_core glad imgui PRIVATE CLI11::CLI11)
if(SWINGMAP_SANITIZE)
  # It holds every kernel, inlined and unrolled: optimising that with checks in it takes minutes.
  set_source_files_properties(gl/shader_source.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_executable(swingmap main.cpp)
target_link_libraries(swingmap PRIVATE swingmap_app)
