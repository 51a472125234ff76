seam_library(preview PUBLIC libplanner PRIVATE configs seam::deflate seam::spng seam::stb seam::zstd)
