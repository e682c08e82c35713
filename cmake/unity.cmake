# unite_folders(TARGET SOURCES...) compiles the sources of each folder as one unit, so that headers
# and their templates are compiled once for the folder. Sources with options of their own stay apart.
function(unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SWINGMAP_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
  endforeach()
endfunction()
