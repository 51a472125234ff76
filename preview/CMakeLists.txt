seam_library(preview PUBLIC libplanner PRIVATE configs seam::deflate seam::spng seam::stb seam::zstd)

# The typeface is built into the programs, so that pictures do not depend on the fonts where they run.
find_file(SEAM_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH DOC "DejaVu Sans, from fonts-dejavu-core"
  PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts $ENV{WINDIR}/Fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF)
set(font_bytes ${CMAKE_CURRENT_BINARY_DIR}/generated/font_bytes.inc)
if(NOT EXISTS ${font_bytes} OR NOT SEAM_FONT STREQUAL SEAM_FONT_EMBEDDED)
  file(READ ${SEAM_FONT} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(WRITE ${font_bytes} "\"${escaped}\"\n")
  set(SEAM_FONT_EMBEDDED ${SEAM_FONT} CACHE INTERNAL "")
endif()
target_include_directories(preview SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
