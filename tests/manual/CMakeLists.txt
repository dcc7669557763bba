archcompat_add_script_tests(manual manual.py)
