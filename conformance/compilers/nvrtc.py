"""nvrtc.py LIBRARY SOURCE TARGET...: prints NVRTC's version, its default PTX, and the targets that it takes.

A process of its own, since two releases of NVRTC can't share one.
"""

from __future__ import annotations

import ctypes
import sys


def compile_to_ptx(nvrtc: ctypes.CDLL, source: str, *options: str) -> str | None:
    program = ctypes.c_void_p()
    if nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"k.cu", 0, None, None) != 0:
        sys.exit("nvrtcCreateProgram failed")
    try:
        words = (ctypes.c_char_p * len(options))(*(option.encode() for option in options))
        if nvrtc.nvrtcCompileProgram(program, len(options), words) != 0:
            return None
        size = ctypes.c_size_t()
        nvrtc.nvrtcGetPTXSize(program, ctypes.byref(size))
        ptx = ctypes.create_string_buffer(size.value)
        nvrtc.nvrtcGetPTX(program, ptx)
        return ptx.value.decode()
    finally:
        nvrtc.nvrtcDestroyProgram(ctypes.byref(program))


def main(library: str, source: str, *targets: str) -> None:
    nvrtc = ctypes.CDLL(library)
    major, minor = ctypes.c_int(), ctypes.c_int()
    nvrtc.nvrtcVersion(ctypes.byref(major), ctypes.byref(minor))
    print(f"version {major.value}.{minor.value}")
    print(compile_to_ptx(nvrtc, source) or sys.exit("NVRTC compiles nothing"))
    for target in targets:
        # Some releases ignore a suffix that they don't know.
        if f".target sm_{target}\n" in (compile_to_ptx(nvrtc, source, f"--gpu-architecture=compute_{target}") or ""):
            print(f"takes {target}")


if __name__ == "__main__":
    main(*sys.argv[1:])
