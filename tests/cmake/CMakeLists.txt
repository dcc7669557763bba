archcompat_add_script_tests(cmake cases.py)
