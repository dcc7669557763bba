"""The examples, built against the package as its users take it: installed, or as a subproject."""

from pathlib import Path

import pytest
from pages import blocks
from support import BUILD, CMAKE, COMMAND, CXX, NVCC, SOURCE, has, lacks, machine, run, write

needs_nvcc = pytest.mark.skipif(not NVCC, reason="there is no nvcc")
T4 = machine("Tesla T4:7.5", 19000)


@pytest.fixture
def prefix(built_once):
    return built_once("prefix", lambda folder: run(CMAKE, "--install", BUILD, "--prefix", folder))


def build(project, *settings):
    run(CMAKE, "-S", project, "-B", "build", *settings, CXX=CXX, CUDACXX=NVCC)
    lacks(run(CMAKE, "--build", "build"), "warning")


def example(name, prefix):
    shared = f"-DARCHCOMPAT_HELPER_DIR={BUILD}/tests/cmake/shared"
    build(SOURCE / "examples" / name, f"-DCMAKE_PREFIX_PATH={prefix}", shared)
    return f"build/{name}_example"


def test_the_static_assert_example_builds_against_the_installed_package(prefix):
    assert run(example("static_assert", prefix)) == "T4: unsupported\nA100: native\nRTX 5090: jit\n"
    assert run(prefix / "bin/archcompat", "--version") == run(COMMAND, "--version")


@needs_nvcc
@pytest.mark.slow
def test_the_guard_example_stops_on_a_t4_and_goes_on_on_an_a100(prefix):
    program = example("guard", prefix)
    has(run(program, code=1, **T4), "GPU 0: Tesla T4 (compute capability 7.5) cannot run this program.")
    # The double of the driver launches nothing, which the example reports with exit code 2.
    has(run(program, code=2, **machine("A100:8.0", 19000)), "This GPU is covered.")


@needs_nvcc
@pytest.mark.slow
def test_the_fallback_example_uses_the_cpu_on_a_t4(prefix):
    has(run(example("cpu_fallback", prefix), **T4), "Using the CPU.\n2 4 6\n")


@needs_nvcc
@pytest.mark.slow
def test_the_attention_example_fits_its_tile_to_each_gpu_as_the_manual_shows(prefix):
    output = run(example("attention", prefix))
    assert any(block in output for block in blocks("text")), output


def test_as_a_subproject_it_builds_nothing_of_its_own():
    write(
        "user/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.19)\nproject(user LANGUAGES CXX)\n"
        f'add_subdirectory("{SOURCE}" archcompat)\n'
        f'add_executable(user "{SOURCE}/examples/static_assert/main.cpp")\n'
        "target_link_libraries(user PRIVATE archcompat::archcompat)\n",
    )
    build("user")
    has(run("build/user"), "A100: native")
    assert not {"tools", "tests"} & {path.name for path in Path("build/archcompat").iterdir()}
