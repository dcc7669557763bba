"""Stands in for setuptools, which a bare Python lacks."""


def setup(name, ext_modules, cmdclass):
    for extension in ext_modules:
        cmdclass["build_ext"]().build(extension)
