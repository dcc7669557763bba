"""Programs that the installed nvcc compiles and links. The guard and the command must agree on each."""

import json
import shutil
from pathlib import Path

import pytest
from command import cli_json
from support import BUILD, FIXTURES, NVCC, machine, run, toolkit_libraries

pytestmark = pytest.mark.skipif(not NVCC, reason="there is no nvcc")


@pytest.fixture
def compiled(built_once):
    def object_of(source, *flags):
        def build(folder):
            run(NVCC, "-c", FIXTURES / source, *flags, cwd=folder)

        name = "".join(c if c.isalnum() else "-" for c in source + "".join(flags))
        return built_once(name, build) / Path(source).with_suffix(".o")

    return object_of


def only(arch):
    return f"-gencode=arch=compute_{arch},code=sm_{arch}"


def link(*arguments):
    calls_guard = (BUILD / "tests/guard/objects.txt").read_text().splitlines()
    run(NVCC, *calls_guard, *arguments, "-o", "program", "-ldl", "-lpthread")


def status_on(capability):
    """By the command; by the guard, early and late; and by the guard once the file is gone."""
    gpu = machine(f"GPU:{capability}", 19000, EARLY="json")
    status = cli_json("check program", (0, 1), **gpu)["status"]
    copy = Path(shutil.copy("program", "copy")).resolve()
    reports = run(copy, "json", "remove", copy, "json", **gpu).splitlines()
    assert [json.loads(report)["status"] for report in reports] == [status] * 3
    return status


def test_one_source_file_with_the_wrong_arch_makes_a_program_partial(compiled):
    link(compiled("scale.cu", only(80), only(90)), compiled("shift.cu", only(80)))
    assert [status_on(cc) for cc in ("8.0", "9.0")] == ["native", "partial"]


def test_the_module_that_the_link_step_adds_changes_no_verdict(compiled):
    for flags in (["-arch=sm_75"], ["-arch=sm_75", "-Xfatbin=-compress-all"], ["-Xlinker=--gc-sections"]):
        link(compiled("scale.cu", only(90)), compiled("empty.cu", only(80)), *flags)
        assert [status_on(cc) for cc in ("9.0", "7.5", "8.0")] == ["native", "unsupported", "unsupported"], flags


@pytest.mark.slow
def test_relocatable_code_is_linked_again_from_its_parts(compiled):
    scale = compiled("scale.cu", "-rdc=true", "-arch=sm_80")
    link(scale, compiled("shift.cu", "-rdc=true", "-arch=sm_80"), "-arch=sm_80")
    assert [status_on(cc) for cc in ("8.6", "9.0", "7.5")] == ["native", "jit", "unsupported"]

    link(scale, compiled("shift.cu", "-rdc=true", only(80)), "-arch=sm_80")
    assert status_on("9.0") == "unsupported"

    # This one also holds NVIDIA's device runtime, which is built for every arch.
    link(compiled("scale.cu", "-rdc=true", "-arch=compute_80"), "-arch=compute_80")
    assert [status_on(cc) for cc in ("8.0", "7.5")] == ["jit", "unsupported"]


def test_a_wrong_arch_program_stops_though_the_cublas_that_it_is_linked_to_works(compiled):
    (cublas,) = toolkit_libraries("libcublas.so")
    link(compiled("scale.cu", only(90)), f"-Xlinker=--no-as-needed,-rpath={cublas.parent}", "-lcublas")
    assert [status_on(cc) for cc in ("8.0", "9.0")] == ["unsupported", "native"]
