"""The headers and the CMake module. The command is in the wheel and in the .deb."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout


class Archcompat(ConanFile):
    name = "archcompat"
    description = "Checks that CUDA code will load on a GPU and its driver"
    topics = ("cuda", "gpu", "header-only")
    package_type = "header-library"
    settings: Any = ("os", "arch", "compiler", "build_type")
    exports_sources = ("CMakeLists.txt", "cmake/*", "include/*", "src/*")

    def set_version(self) -> None:
        config = Path(self.recipe_folder, "include/archcompat/model/config.hpp").read_text()
        self.version = ".".join(re.findall(r"^#define ARCHCOMPAT_VERSION_[A-Z]+ (\d+)$", config, re.MULTILINE))

    def layout(self) -> None:
        cmake_layout(self)

    def package_id(self) -> None:
        self.info.clear()

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update(ARCHCOMPAT_BUILD_CLI=False, ARCHCOMPAT_BUILD_TESTS=False)
        toolchain.generate()

    def build(self) -> None:
        CMake(self).configure()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        if self.settings.os == "Linux":
            self.cpp_info.system_libs = ["dl"]
        # The package's own config file brings archcompat_check() and archcompat::hana, so Conan is to write none.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/archcompat"]
