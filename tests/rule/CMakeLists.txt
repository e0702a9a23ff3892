lightcone_add_tests(rule)
