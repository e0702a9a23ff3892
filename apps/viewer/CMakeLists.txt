find_package(Threads REQUIRED)

# All that works without a window.
add_library(lightcone_viewer_model STATIC
  analyst.cpp cargo.cpp clipboard.cpp commands.cpp editor.cpp exporter.cpp numbers.cpp playback.cpp player.cpp
  timeline.cpp universe.cpp view.cpp viewer.cpp)
target_link_libraries(lightcone_viewer_model PUBLIC lightcone_render Threads::Threads)

pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
find_file(LIGHTCONE_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The viewer's font")

file(GLOB panels CONFIGURE_DEPENDS panels/*.cpp)
add_library(lightcone_viewer_gui STATIC event_loop.cpp gui.cpp ${panels})
target_link_libraries(lightcone_viewer_gui
  PUBLIC lightcone_viewer_model lightcone_window lightcone_app_common PRIVATE PkgConfig::IMGUI)
set_source_files_properties(gui.cpp PROPERTIES COMPILE_DEFINITIONS LIGHTCONE_FONT="${LIGHTCONE_FONT}")

add_executable(lightcone-view main.cpp)
target_link_libraries(lightcone-view PRIVATE lightcone_viewer_gui)
install(TARGETS lightcone-view)

# Only the cargo's pixels are hot here, and -O1 halves the time to build the rest.
foreach(target lightcone_viewer_model lightcone_viewer_gui lightcone-view)
  target_compile_options(${target} PRIVATE -O1)
endforeach()
set_source_files_properties(cargo.cpp PROPERTIES COMPILE_OPTIONS -O3)
