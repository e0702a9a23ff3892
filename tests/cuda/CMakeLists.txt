lightcone_add_tests(cuda)
