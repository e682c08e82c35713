# What `cmake --install` copies, and how CPack makes a .deb of it. The gallery, shaders and font are
# inside the program.
include(GNUInstallDirs)

set(manual ${PROJECT_BINARY_DIR}/swingmap.1.gz)
file(ARCHIVE_CREATE OUTPUT ${manual} PATHS ${PROJECT_SOURCE_DIR}/docs/swingmap.1
     FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/swingmap.1)

install(TARGETS swingmap)
if(NOT WIN32)
  install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES assets/swingmap.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/swingmap.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps)
endif()
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN "*.1" EXCLUDE)
set(notices ${CMAKE_INSTALL_DOCDIR}/built-in)
include(cmake/notices.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The swingmap developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explorer of the double-pendulum fractal")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Every pixel is a pendulum. Pan and zoom far past floating point, launch and\ncompare pendulums, find islands of stability, and export posters and movies.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded or started at run time, where dpkg-shlibdeps can't see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
include(CPack)
