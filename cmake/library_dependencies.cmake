# What libsurvey, libplanner and libworld need. find_package(seam) runs this too.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Defines seam::NAME from a header and, unless it is header-only, a library.
# Static archives come first: they cost nothing at start-up, which is much of a short run.
function(seam_find name header)
  if(TARGET seam::${name})
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "LIBRARY" "FOLDERS")
  find_path(SEAM_${name}_INCLUDE ${header} PATH_SUFFIXES ${arg_FOLDERS} REQUIRED)
  add_library(seam::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(seam::${name} INTERFACE ${SEAM_${name}_INCLUDE})
  if(arg_LIBRARY)
    find_library(SEAM_${name}_LIBRARY NAMES lib${arg_LIBRARY}.a ${arg_LIBRARY} REQUIRED)
    target_link_libraries(seam::${name} INTERFACE ${SEAM_${name}_LIBRARY})
  endif()
endfunction()

seam_find(deflate libdeflate.h LIBRARY deflate)
# ISA-L deflates chunks in half of libdeflate's time or less, but not every system has it.
find_library(SEAM_isal_LIBRARY NAMES libisal.a isal)
if(SEAM_isal_LIBRARY)
  seam_find(isal isa-l/igzip_lib.h LIBRARY isal)
endif()
seam_find(lz4 lz4.h LIBRARY lz4)
seam_find(zstd zstd.h LIBRARY zstd)
seam_find(xxhash xxhash.h LIBRARY xxhash)
seam_find(lua lua.h LIBRARY lua5.4-c++ FOLDERS lua5.4)
seam_find(boost boost/graph/boykov_kolmogorov_max_flow.hpp)
# Headers only: loading libhwy 1.0 calibrates a timer for 4 ms. libsurvey/vector_target.h picks the target.
seam_find(highway hwy/highway.h)
