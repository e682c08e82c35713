# The notices that have to travel with the program: those of the font, and of each library whose
# code is compiled or linked into it. They come from the packages that it was built with.
# They are installed in the folder ${notices}.

if(SWINGMAP_CONDA)
  set(own pybind11)
  if(SWINGMAP_WINDOW)
    set(own imgui)
  endif()
  foreach(package ${own} font-inter cli11 eigen fmt glad glm libboost-headers mlpack tbb-devel tomlplusplus)
    file(GLOB record ${SWINGMAP_CONDA}/conda-meta/${package}-[0-9]*.json)
    file(READ ${record} record)
    # Licences stay in the package cache, and are not linked into an environment.
    string(JSON unpacked GET "${record}" extracted_package_dir)
    file(TO_CMAKE_PATH "${unpacked}" unpacked)
    install(DIRECTORY ${unpacked}/info/licenses/ DESTINATION ${notices}/${package})
  endforeach()
elseif(EXISTS /etc/debian_version)
  # libboost-dev only points to the package that has the headers.
  file(GLOB boost RELATIVE /usr/share/doc /usr/share/doc/libboost[0-9]*.*[0-9]-dev)
  set(own pybind11-dev)
  if(SWINGMAP_WINDOW)
    set(own libimgui-dev)
  endif()
  foreach(package ${own} fonts-inter-variable ${boost} libcli11-dev libeigen3-dev libfmt-dev
                  libglm-dev libstb-dev libtbb-dev libtomlplusplus-dev python3-glad)
    file(REAL_PATH /usr/share/doc/${package}/copyright copyright)
    install(FILES ${copyright} DESTINATION ${notices} RENAME ${package}.copyright)
  endforeach()
else()
  install(CODE [[message(WARNING "No licence notices were installed. Before you pass this copy on, add
                                  those that docs/installing.md lists.")]])
endif()
