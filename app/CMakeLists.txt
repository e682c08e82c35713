file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp gl/*.cpp live/*.cpp session/*.cpp ui/*.cpp)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/scenes/*.toml)

add_library(swingmap_app STATIC ${sources})
unite_sources(swingmap_app ${sources})
embed_files(swingmap_app embedded_shaders ${shaders})
embed_files(swingmap_app embedded_scenes ${scenes})
target_include_directories(swingmap_app PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(swingmap_app PUBLIC swingmap_output glad imgui PRIVATE CLI11::CLI11)

add_executable(swingmap main.cpp)
target_link_libraries(swingmap PRIVATE swingmap_app)
