# What the programs need besides the libraries' own dependencies.
find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
seam_find(spng spng.h LIBRARY spng)
if(SEAM_spng_LIBRARY MATCHES "\\.a$")
  target_compile_definitions(seam::spng INTERFACE SPNG_STATIC)
  target_link_libraries(seam::spng INTERFACE z)
endif()
seam_find(stb stb_image_write.h FOLDERS stb)
seam_find(toml toml++/toml.h)

# spdlog's own header-only target would still link fmt's shared library.
add_library(seam::spdlog INTERFACE IMPORTED)
if(SEAM_STANDALONE)
  target_include_directories(seam::spdlog INTERFACE $<TARGET_PROPERTY:spdlog::spdlog,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(seam::spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
else()
  target_link_libraries(seam::spdlog INTERFACE spdlog::spdlog)
endif()
