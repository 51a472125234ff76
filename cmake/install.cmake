# Components: `programs`, which the packages hold; `runtime`, which only the tarball needs; and `libraries`.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/seam)
install(TARGETS libsurvey libplanner libworld EXPORT seamTargets COMPONENT libraries
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/seam)
install(DIRECTORY libsurvey libplanner libworld DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/seam COMPONENT libraries
        FILES_MATCHING PATTERN *.h)
install(EXPORT seamTargets NAMESPACE seam:: DESTINATION ${package_folder} COMPONENT libraries)
write_basic_package_version_file(seamConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/seamConfig.cmake cmake/library_dependencies.cmake ${PROJECT_BINARY_DIR}/seamConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT libraries)

if(NOT SEAM_PROGRAMS)
  return()
endif()

install(TARGETS seam seamPreview COMPONENT programs)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT programs)
install(DIRECTORY docs TYPE DOC COMPONENT programs PATTERN *.py EXCLUDE)

# The licences of what is built into the programs, as Debian ships them.
foreach(package libcli11-dev nlohmann-json3-dev libstb-dev libspdlog-dev libfmt-dev libdeflate-dev libisal-dev
                liblz4-dev libxxhash-dev libzstd-dev libhwy-dev libboost1.74-dev libtomlplusplus-dev liblua5.4-dev
                libspng-dev fonts-dejavu-core)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package}
          COMPONENT programs OPTIONAL)
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
  # Installs what `seam generate KIND` prints, under each of the other arguments.
  function(seam_install_generated kind folder)
    set(text ${PROJECT_BINARY_DIR}/generated/${kind})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:seam>\" generate ${kind} OUTPUT_FILE \"${text}\"
                                  COMMAND_ERROR_IS_FATAL ANY)" COMPONENT programs)
    foreach(name ${ARGN})
      install(FILES ${text} DESTINATION ${folder} RENAME ${name} COMPONENT programs)
    endforeach()
  endfunction()
  seam_install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 seam.1 seamPreview.1)
  seam_install_generated(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions seam seamPreview)
  seam_install_generated(zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _seam)
  seam_install_generated(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d seam.fish seamPreview.fish)
endif()

# These come only as shared libraries, so the tarball carries them.
foreach(library ${SEAM_spng_LIBRARY} ${SEAM_isal_LIBRARY})
  if(SEAM_STANDALONE AND library MATCHES "\\.so$")
    # CMake would make room for this path in the build's programs with empty ones, which mean the working folder.
    set_target_properties(seam seamPreview PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/seam" BUILD_WITH_INSTALL_RPATH ON
                                                      INSTALL_RPATH_USE_LINK_PATH ON)
    file(GLOB names ${library}.*) # the file, and the link that programs ask for
    install(FILES ${names} DESTINATION lib/seam COMPONENT runtime)
  endif()
endforeach()

set(CPACK_PACKAGE_CONTACT "The seam maintainers")
set(CPACK_PACKAGE_DESCRIPTION "seam surveys the land round a base, plans a river forest there, draws the plan with no
game running, and can fold it into the world and undo it.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME seam-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/package_contents.cmake)
set(CPACK_SEAM_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
