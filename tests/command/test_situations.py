"""The situations that the project exists for. The CPU fallback is in guard/."""

import sys

from command import cli_json
from support import COMMAND, machine, run


def test_a_cuda_10_2_build_on_an_a100_needs_toolkit_11_0(golden):
    call = "check --archs 'sm_37 sm_50 sm_60 sm_70' --toolkit 10.2 --gpu A100"
    report = cli_json(call, 1)
    assert (report["status"], report["reason"], report["min_driver"]) == ("unsupported", "no_image", None)
    advice = report["devices"][0]["advice"][0]
    assert (advice["action"], advice["oldest_toolkit"]) == ("add_target", "11.0")
    golden(call, 1)


def test_an_11_3_build_runs_on_driver_535(golden):
    call = "check --archs '7.0 8.0 8.6' --toolkit 11.3 --gpu 'RTX 3090' --driver 535"
    assert cli_json(call, 0)["status"] == "native"
    golden(call, 0)


def test_on_driver_450_an_11_1_cubin_loads_and_its_ptx_does_not(golden):
    eight = machine("A100-SXM4-40GB:8.0*8", 11000, DOUBLE_DRIVER="450.142.00")
    assert cli_json("check --archs sm_80 --toolkit 11.1", 0, **eight)["status"] == "native"
    ptx_only = "check --archs compute_80 --toolkit 11.1"
    report = cli_json(ptx_only, 1, **eight)
    assert (report["reason"], report["min_driver"], len(report["devices"])) == ("ptx_too_new", "455.23", 8)
    assert golden(ptx_only, 1, **eight).out.count("A100") == 1


def test_with_no_driver_given_a_missing_image_is_the_reason():
    assert cli_json("check --archs sm_80 --toolkit 12.0 --gpu K80", 1)["problems"] == ["no_image"]


def test_the_fix_is_given_as_the_users_own_list(golden):
    golden("check --archs '70-real;80-real' --toolkit 12.4 --gpu H100", 1)
    golden("check --archs '3.7 8.0' --toolkit 11.8 --gpu H100 --gpu 'RTX 5090'", 1)


def test_no_list_is_given_where_no_toolkit_serves_every_gpu(golden):
    golden("check --archs '86;120' --toolkit 12.8 --gpu K80 --gpu 'RTX 5090'", 1)
    golden("check --archs 8.0 --syntax torch --toolkit 11.8 --gpu K80 --gpu 'RTX 5090'", 1)


def test_jit_comes_with_its_cost_and_its_cache(golden):
    golden("check --archs compute_70 --gpu A100", 0)


SPAWN = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"


def test_pick_is_red_when_no_build_can_run():
    call = [COMMAND, "pick", "fixtures/sm70-12.0.fatbin", "fixtures/sm80-12.0.o", "--gpu"]
    on_terminal = [sys.executable, "-c", SPAWN, *call]
    assert run(*on_terminal, "H100", code=1, TERM="xterm", NO_COLOR="").startswith("\x1b[1;31mNone of these")
    assert "\x1b[1;32mA100" in run(*on_terminal, "A100", TERM="xterm", NO_COLOR="")


def test_colour_is_for_terminals_unless_no_color_is_set():
    call = [COMMAND, "check", "--archs", "sm_70", "--gpu", "A100"]
    on_terminal = [sys.executable, "-c", SPAWN, *call]
    assert run(*on_terminal, code=1, TERM="xterm", NO_COLOR="").startswith("\x1b[1;31mA100")
    assert run(*on_terminal, code=1, TERM="xterm", NO_COLOR="1").startswith("A100")
    assert run(*call, code=1, TERM="xterm", NO_COLOR="").startswith("A100")


def test_sm_80_is_native_on_an_rtx_a6000(golden):
    call = "check --archs sm_80 --gpu 'NVIDIA RTX A6000'"
    assert cli_json(call, 0)["status"] == "native"
    golden(call, 0)
