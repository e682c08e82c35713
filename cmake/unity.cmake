# unite_sources(TARGET SOURCES...) compiles them as one unit, so that headers are read and their
# templates made only once. Those that lean on Eigen get a unit of their own, to spare memory.
function(unite_sources target)
  if(SWINGMAP_UNIT STREQUAL "file")
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${target})
  list(FILTER ARGN INCLUDE REGEX "/compute/(linear|fitting|periodic)/")
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP eigen)
endfunction()
