"""How the CMake module behaves towards packagers, users with lists of their own, and tools."""

import shutil

import pytest
from project import Project, pretend_nvcc
from support import SOURCE, has, lacks, run, skip_if


def a_failed_file_is_not_left(generator):
    project = Project("dependency", generator)
    project.configure(TYPE="STATIC", KERNEL="../kernel.cu", CHECK="GPUS;A100", ARCHCOMPAT_CHECK="warn")
    assert project.builds().count("archcompat: warning: app does not cover A100") == 1
    assert (project.folder / "app").exists()
    project.configure(ARCHCOMPAT_CHECK="ERROR")
    for _ in range(2):
        has(project.fails(), "error: app does not cover A100", "-DARCHCOMPAT_CHECK=WARN")
        assert not (project.folder / "app").exists()
    project.configure(ARCHCOMPAT_CHECK="OFF")
    lacks(project.builds(), "archcompat:")
    # The check of the flags comes before linking, so here the file is that of the last build.
    project.configure(ARCHCOMPAT_CHECK="ERROR", CHECK="GPUS;K80")
    has(project.fails(), "The arch flags that reach the compiler")
    assert not (project.folder / "app").exists()


def test_the_check_warns_or_fails_and_leaves_no_file_under_ninja():
    a_failed_file_is_not_left("Ninja")


@pytest.mark.other_tools
def test_the_check_warns_or_fails_and_leaves_no_file_under_make():
    a_failed_file_is_not_left("Unix Makefiles")


@pytest.mark.slow
def test_a_failed_library_of_another_directory_goes_and_an_imported_one_stays():
    project = Project("libraries")
    project.configure(CHECKED="vendor", GPU="H100")
    project.builds()
    (library,) = project.folder.rglob("libvendor.*")
    project.configure(CHECKED="prebuilt", GPU="A100")
    has(project.fails(), "prebuilt does not cover A100")
    assert library.exists()
    project.configure(CHECKED="vendor")
    has(project.fails(), "vendor does not cover A100")
    assert not library.exists()


@pytest.mark.slow
def test_with_the_check_off_this_build_is_still_right():
    project = Project("this_build")
    settings = {"CMAKE_CUDA_ARCHITECTURES": "80-real", "CHECK": "GPUS;T4"}
    has(project.configure(code=1, ARCHCOMPAT_CHECK="ON", **settings), '"ON", but takes only ERROR, WARN or OFF')
    has(project.configure(ARCHCOMPAT_CHECK="OFF"), "app is not checked")
    project.builds()
    has(project.run("app"), "sm_80 CUDA")


@pytest.mark.slow
def test_warn_covers_unknown_verdicts_and_refused_lists():
    project = Project("list")
    project.configure(CMAKE_CUDA_ARCHITECTURES="80-real", CHECK="GPUS;8.7", ARCHCOMPAT_CHECK="WARN")
    has(project.builds(), "warning: app may not cover 8.7.")
    project.configure(CMAKE_CUDA_ARCHITECTURES="35;80")
    has(project.fails(), "archcompat: warning: app: CUDA", "refuses this arch list", "nvcc fatal")


def test_a_list_of_the_user_is_kept_before_cuda_is_enabled():
    project = Project("users_list", fresh=True, nvcc=pretend_nvcc("13.0", "sm_75"))
    has(project.configure(GPU="A100"), "The list is <80>")
    has(project.configure(GPU="H100"), "The list is <90>")
    has(project.configure(environment={"CUDAARCHS": "75"}), "keeping the given", "The list is <75>")
    has(project.configure(), "The list is <75>")
    has(project.configure(CMAKE_CUDA_ARCHITECTURES="70;89"), "The list is <70;89>")
    has(project.configure(FILTER="ON"), "doesn't take sm_70", "The list is <75;89>")


@pytest.mark.slow
def test_the_default_of_cmake_is_not_taken_for_a_list_of_the_user():
    project = Project("users_list", fresh=True)
    default = project.configure(CUDA_FIRST="ON", GPU="A100").split("is 80, in place of ")[1].split()[0]
    has(project.configure(GPU="H100"), "The list is <90>")
    has(project.configure(CMAKE_CUDA_ARCHITECTURES=default), f"The list is <{default}>")
    has(project.configure(), f"The list is <{default}>")


def test_if_supported_and_from_lose_only_what_the_toolkit_cannot_serve():
    project = Project("architectures", fresh=True, nvcc=pretend_nvcc("13.0", "sm_75"))
    for ask, expected in {
        "GPUS;V100;T4;H100;IF_SUPPORTED": ["skipping V100 (7.0) with CUDA 13.0", "<75-real;90>"],
        "GPUS;V100;FROM;80;IF_SUPPORTED": ["skipping V100", "<80>"],
        "FROM;70;86-real": ["<75;86>", "leaves out the GPUs of compute capability 7.0, 7.2\n"],
        "FROM;70-real;80-real": ["<75-real;80-real>"],
        "FROM;60-virtual;90": ["<75-virtual;90>"],
        "FROM;61-real;80-real": ["<80-real>"],
    }.items():
        has(project.configure(ASK=ask), *expected)
    for ask, message in {
        "GPUS;V100;T4": "add IF_SUPPORTED",
        "GPUS;V100;IF_SUPPORTED": "can serve none of the GPUS",
        "GPUS;T4;DRIVER;535;IF_SUPPORTED": "does not run code from this toolkit",
        "GPUS;V1000;IF_SUPPORTED": 'GPUS "V1000"',
    }.items():
        has(project.configure(code=1, ASK=ask), message)


def test_if_supported_still_checks_the_other_gpus():
    project = Project("list")
    skipped = project.configure(CMAKE_CUDA_ARCHITECTURES="80", CHECK="GPUS;K80;T4;IF_SUPPORTED")
    has(skipped, "the check of app is skipping K80 (3.7)")
    has(project.fails(), "app does not cover T4 (7.5).")
    project.configure(CHECK="GPUS;K80;IF_SUPPORTED")
    project.builds()


@pytest.mark.slow
def test_this_build_does_not_come_from_a_reused_precompiled_header():
    project = Project("shared_flags")
    lacks(project.configure(SECOND="80-real", GPU="A100"), "can't reuse")
    project.builds()
    has(project.run("second"), "sm_80 CUDA")
    has(project.configure(SECOND="90-real", GPU="H100"), "second can't reuse the precompiled headers of owner")
    project.builds()
    has(project.run("second"), "sm_90 CUDA")
    project.configure(UNCHECKED="ON")
    has(project.fails("--target", "second"), "this_build")
    project.configure(UNCHECKED="OFF", SECOND="80-real", HIDDEN_OPTION="ON")
    has(project.fails("--target", "second"), "second reuses the precompiled headers of a target with other arch flags")


@pytest.mark.slow
def test_this_build_does_not_come_with_copied_include_directories():
    project = Project("shared_flags")
    project.configure(SHARE="folders", SECOND="90-real", GPU="H100")
    project.builds("--target", "second")
    has(project.run("second"), "sm_90 CUDA")
    project.configure(UNCHECKED="ON")
    has(project.fails("--target", "second"), "this_build")


@pytest.mark.slow
def test_clang_tidy_knows_this_build_right_after_configuring():
    skip_if(not shutil.which("clang-tidy"), "there is no clang-tidy")
    project = Project("tidy")
    tidy = ["clang-tidy", "-p", project.folder, "--checks=-*,bugprone-use-after-move", "projects/asserts.cpp"]
    settings = {"CMAKE_EXPORT_COMPILE_COMMANDS": "ON", "CMAKE_CXX_STANDARD": 17, "SUBPROJECT": "ON"}
    project.configure(CMAKE_CUDA_ARCHITECTURES="75-real", **settings)
    run(*tidy)
    has((project.folder / "compile_commands.json").read_text(), f"-isystem {SOURCE}/include")
    project.configure(CMAKE_CUDA_ARCHITECTURES="80-real")
    has(run(*tidy, code=None), "T4")
