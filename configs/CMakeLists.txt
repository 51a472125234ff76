# Every data file here is built into the programs; see built_in.h.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.json *.lua *.html)
set(names ${files})
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

add_custom_command(OUTPUT built_in_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DNAMES=${names}" "-DFILES=${files}" -DOUTPUT=built_in_files.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
add_library(configs STATIC built_in.cpp built_in_files.cpp)
set_target_properties(configs PROPERTIES UNITY_BUILD OFF)
seam_expose(configs configs)
target_link_libraries(configs PRIVATE seam_options)
