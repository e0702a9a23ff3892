lightcone_add_tests(kernel)
