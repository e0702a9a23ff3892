find_package(GIF REQUIRED)
find_package(PNG REQUIRED)

lightcone_add_tests(render lightcone_render GIF::GIF PNG::PNG)
