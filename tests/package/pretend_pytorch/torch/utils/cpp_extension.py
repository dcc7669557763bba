"""Builds an extension by PyTorch's rule: TORCH_CUDA_ARCH_LIST counts only if no nvcc flag has "arch" in it."""

import os
import subprocess


class CUDAExtension:
    def __init__(self, name, sources, include_dirs=(), extra_compile_args=None):
        self.name = name
        self.sources = sources
        self.include_dirs = include_dirs
        self.nvcc_flags = (extra_compile_args or {}).get("nvcc", [])


class BuildExtension:
    def build(self, extension):
        flags = list(extension.nvcc_flags)
        if not any("arch" in flag for flag in flags):
            numbers = os.environ["TORCH_CUDA_ARCH_LIST"].replace(".", "").split()
            flags += [f"-gencode=arch=compute_{number},code=sm_{number}" for number in numbers]
        flags += [f"-I{folder}" for folder in extension.include_dirs]
        library = ["-shared", "-Xcompiler=-fPIC", "-o", f"{extension.name}.so"]
        subprocess.run(["nvcc", "-std=c++17", *flags, *extension.sources, *library], check=True)
