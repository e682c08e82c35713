add_layer(base)
target_compile_definitions(swingmap_base PUBLIC SWINGMAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(swingmap_base
  PUBLIC Boost::headers fmt::fmt glm::glm PkgConfig::mpfr tomlplusplus::tomlplusplus Threads::Threads
  PRIVATE TBB::tbb ZLIB::ZLIB Boost::filesystem)

add_layer(graph base)
target_link_libraries(swingmap_graph PRIVATE llvm)

add_layer(physics graph)
add_layer(scene physics)
target_link_libraries(swingmap_scene PRIVATE PkgConfig::tinyobjloader)

add_layer(plan scene)

add_layer(compute plan)
target_link_libraries(swingmap_compute PRIVATE Eigen3::Eigen)

add_layer(output compute)
embed_files(swingmap_output embedded_fonts ${SWINGMAP_FONT})
target_link_libraries(swingmap_output
  PRIVATE Eigen3::Eigen ZLIB::ZLIB stb_image_write GIF::GIF PNG::PNG TIFF::TIFF Boost::filesystem PkgConfig::cairo)
