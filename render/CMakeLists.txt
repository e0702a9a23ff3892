find_package(PNG REQUIRED)
pkg_check_modules(CGIF REQUIRED IMPORTED_TARGET cgif)

add_library(lightcone_render STATIC
  camera.cpp frame_writer.cpp framing.cpp gif_writer.cpp picture.cpp png_writer.cpp rasteriser.cpp theme.cpp
  trails.cpp)
target_link_libraries(lightcone_render PUBLIC lightcone::core PRIVATE PNG::PNG PkgConfig::CGIF)

if(LIGHTCONE_VIEWER)
  find_package(SDL2 2.0.18 REQUIRED)
  add_library(lightcone_window STATIC window.cpp)
  target_link_libraries(lightcone_window PUBLIC lightcone_render SDL2::SDL2)
endif()
