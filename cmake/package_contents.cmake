# Run by CPack for each kind of package. A .deb depends on the system's libraries; an archive carries them.
set(CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_SEAM_BUILD};seam;programs;/")
if(NOT CPACK_GENERATOR STREQUAL DEB)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_SEAM_BUILD};seam;runtime;/")
endif()
