find_package(Threads REQUIRED)

# All that works without a window.
add_library(lightcone_viewer_model STATIC
  commands.cpp editor.cpp exporter.cpp numbers.cpp playback.cpp player.cpp timeline.cpp universe.cpp view.cpp
  viewer.cpp)
target_link_libraries(lightcone_viewer_model PUBLIC lightcone_render Threads::Threads)

pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
find_file(LIGHTCONE_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The viewer's font")

file(GLOB panels CONFIGURE_DEPENDS panels/*.cpp)
add_executable(lightcone-view main.cpp event_loop.cpp gui.cpp ${panels})
target_link_libraries(lightcone-view PRIVATE
  lightcone_viewer_model lightcone_window lightcone_app_common PkgConfig::IMGUI)
set_source_files_properties(gui.cpp PROPERTIES COMPILE_DEFINITIONS LIGHTCONE_FONT="${LIGHTCONE_FONT}")
install(TARGETS lightcone-view)

# Nothing here is hot, and -O1 halves the time to build it.
target_compile_options(lightcone_viewer_model PRIVATE -O1)
target_compile_options(lightcone-view PRIVATE -O1)
