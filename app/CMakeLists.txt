# What needs no window: the GL engines, pages, and the commands that the program and Python share.
file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp gl/*.cpp page/*.cpp)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/page/*.css
     ${PROJECT_SOURCE_DIR}/assets/page/*.html ${PROJECT_SOURCE_DIR}/assets/page/*.js)
add_library(swingmap_commands STATIC ${sources})
unite_sources(swingmap_commands ${sources})
embed_files(swingmap_commands embedded_shaders ${shaders})
embed_files(swingmap_commands embedded_page_files ${page_files})
target_include_directories(swingmap_commands PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(swingmap_commands PUBLIC swingmap_output glad PRIVATE CLI11::CLI11)

if(SWINGMAP_MODULE)
  add_subdirectory(python)
endif()
if(NOT SWINGMAP_WINDOW)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp live/*.cpp session/*.cpp ui/*.cpp)
file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/scenes/*.toml)
add_library(swingmap_app STATIC ${sources})
unite_sources(swingmap_app ${sources})
embed_files(swingmap_app embedded_scenes ${scenes})
target_link_libraries(swingmap_app PUBLIC swingmap_commands imgui)

add_executable(swingmap main.cpp)
target_link_libraries(swingmap PRIVATE swingmap_app)
