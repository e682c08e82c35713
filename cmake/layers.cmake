# add_layer(NAME [BELOW]) makes the library swingmap_NAME from the folder core/NAME. It sees its own
# headers and those of the layers below it, and no others, so that an include which reaches upward
# fails to compile.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(swingmap_${name} STATIC ${sources})
  unite_sources(swingmap_${name} ${sources})
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view}/core)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${view}/core/${name} SYMBOLIC)
  target_include_directories(swingmap_${name} PUBLIC ${view})
  if(ARGC GREATER 1)
    target_link_libraries(swingmap_${name} PUBLIC swingmap_${ARGV1})
  endif()
endfunction()
