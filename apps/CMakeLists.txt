file(GLOB jobs CONFIGURE_DEPENDS jobs/*.cpp)
add_library(jobs STATIC ${jobs})
seam_group_by_folder(jobs)
# spdlog brings in windows.h, whose macros take ordinary words such as `near`.
set_source_files_properties(jobs/console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
seam_expose(jobs apps)
target_link_libraries(jobs PUBLIC preview libplanner libworld configs PRIVATE seam_options seam::spdlog seam::toml)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_library(commands STATIC ${CMAKE_CURRENT_SOURCE_DIR}/cli.cpp ${commands})
seam_group_by_folder(commands)
target_compile_definitions(commands PRIVATE SEAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(commands PUBLIC jobs PRIVATE seam_options CLI11::CLI11)

# These are a sixth of the time to build, and little of the time to run.
target_compile_options(jobs PRIVATE "$<$<CONFIG:Release>:-O1;-ftree-vectorize>")
if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address AND NOT SEAM_FUZZ)
  target_compile_options(jobs PRIVATE -O0)
  target_compile_options(commands PRIVATE -O0)
endif()

add_executable(seam seam.cpp)
add_executable(seamPreview seam_preview.cpp)
foreach(program seam seamPreview)
  target_link_libraries(${program} PRIVATE commands seam_options)
  if(WIN32)
    target_sources(${program} PRIVATE windows.rc)
  endif()
endforeach()
