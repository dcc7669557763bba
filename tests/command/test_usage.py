"""The command's options, exit codes and JSON."""

import csv
import os
import shlex
import shutil
from pathlib import Path

from command import cli, cli_json
from support import SOURCE, has, machine, write

SM70 = "fixtures/sm70-12.0.fatbin"
SM80 = "fixtures/sm80-ptx-12.0.fatbin"


def test_every_public_report_gets_its_verdict():
    lines = (SOURCE / "tests/data/reports.tsv").read_text().splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        names = ("archs", "syntax", "toolkit", "gpu", "driver")
        options = shlex.join(f"--{name}={row[name]}" for name in names if row[name] != "-")
        report = cli_json(f"check {options}", 0 if row["status"] in ("native", "jit") else 1)
        assert (report["status"], report["reason"] or "-") == (row["status"], row["reason"]), options


def test_exit_codes_follow_the_status_and_the_options():
    cli(f"check {SM80} --gpu H100", 0)
    slow = cli_json(f"check --gpu H100 {SM80} --require native", 1)
    assert slow["status"] == "jit"
    assert slow["devices"][0]["advice"][0]["image"] == "sm_90"
    assert cli_json(f"check {SM80} {SM70} --gpu A100", 1)["status"] == "partial"
    cli(f"check {SM80} {SM70} --gpu A100 --allow partial", 0)
    cli(f"check {SM80} {SM70} --gpu H100 --allow partial --require native", 1)
    assert cli_json(f"check {SM80} --gpu A100 --gpu T4 --allow partial", 1)["status"] == "unsupported"
    assert cli_json("check fixtures/empty-13.2.o --gpu A100", 3)["reason"] == "no_device_code"
    assert cli_json(f"check {SM80}", 1, **machine("", 12020))["reason"] == "no_device"


def test_a_report_lists_files_and_module_groups_with_failures_first():
    write("mixed", Path(SM80).read_bytes() * 2 + Path(SM70).read_bytes())
    mixed, good = cli_json("check fixtures/sm80-12.0.o mixed --gpu A100", 1)["devices"][0]["files"]
    assert mixed["path"] == "mixed"
    assert mixed["modules"] == {"native": 2, "jit": 0, "failing": 1, "unknown": 0}
    assert mixed["groups"][0]["images"] == ["sm_70"]
    assert good["status"] == "native"
    cli(f"check {Path.cwd()}/mixed --gpu A100 --dispatching mix*", 0)


def test_the_jit_variables_count_only_for_this_machine():
    h100 = machine("H100:9.0", 12020, CUDA_DISABLE_PTX_JIT=1)
    assert cli_json(f"check {SM80}", 1, **h100)["reason"] == "jit_disabled"
    assert cli_json(f"check {SM80} --gpu H100", 0, **h100)["status"] == "jit"


def test_advice_never_sends_a_dropped_gpu_to_a_newer_driver(golden):
    (advice,) = cli_json("check --archs compute_37 --toolkit 11.8 --gpu K80 --driver 470", 1)["devices"][0]["advice"]
    assert advice["image"] == "sm_37"
    golden("check --archs sm_61 --toolkit 12.9 --gpu 'GTX 1080' --driver 590", 1)


def test_the_report_says_what_is_newer_than_the_tables_and_what_it_skipped(golden):
    golden("check --archs sm_170 --toolkit 19.0 --gpu 17.0 --driver 19.0", 0)
    golden("check --archs sm_80 --gpu 8.0", 0)


def test_bad_input_exits_2_and_names_the_cause(golden):
    write("cut.fatbin", Path(SM70).read_bytes()[:100])
    write("notes.txt", "just words")
    os.mkfifo("pipe")
    for call in (
        "check cut.fatbin --gpu V100",
        f"check cut.fatbin {SM70} --gpu V100",
        "inspect absent",
        "inspect notes.txt",
        "inspect pipe",
        "check --archs sm_80 --gpu 'GT 730'",
        "gpu 'RTX 4009'",
        "check --archs sm_80 --gpu 8.0 --driver new",
        "check --archs '80;9x' --gpu 8.0",
        "check --gpu 8.0",
        "toolkit 12.7",
    ):
        golden(call, 2)


def test_wrong_usage_exits_2_and_names_the_cause():
    """The wording is that of the installed CLI11."""
    has(cli("check --require everything", 2).err, "native")
    has(cli("chek", 2).err, "chek")
    has(cli("", 2).err, "inspect")


def test_names_from_files_stay_text():
    name = shlex.quote(shutil.copy(SM70, os.fsdecode(b'a\x1b[31m"\xff\xc3\xa9')))
    has(cli(f"check {name} --gpu A100", 1).out, 'a\\x1b[31m"\\xffé')
    assert cli_json(f"check {name} --gpu A100", 1)["devices"][0]["files"][0]["path"] == 'a\x1b[31m"\ufffdé'


def test_inspect_prints_its_keys():
    (file,) = cli_json("inspect fixtures/sm100f-12.9.fatbin --modules", 0)["files"]
    assert file["toolkit"] == "12.9"
    assert file["images"] == {"sm_100f": 1, "compute_100": 1, "compute_100f": 1}
    assert file["modules"][0]["size"] == os.path.getsize("fixtures/sm100f-12.9.fatbin")


def test_probe_prints_its_keys():
    three = machine("Tesla T4:7.5*2;A100:8.0", 12020, DOUBLE_DRIVER="535.104.05")
    probed = cli_json("probe", 0, **three)
    assert (probed["driver"]["cuda"], probed["driver"]["version"]) == ("12.2", "535.104.05")
    assert probed["devices"][2] == {"index": 2, "name": "A100", "cc": "8.0"}
    has(cli("probe", 0, **three).out, "GPU 0-1: Tesla T4 (compute capability 7.5)\n")
    assert cli_json("probe", 1, **machine("", 12020))["reason"] == "no_device"


def test_toolkit_and_gpu_print_their_keys():
    toolkit = cli_json("toolkit 12.0", 0)
    assert (toolkit["targets"][-1], toolkit["ptx_isa"]) == ("90a", "8.0")
    assert cli_json("toolkit", 0)["toolkits"][0]["toolkit"] == "7.0"
    assert cli_json("gpu gtx 1080", 0)["last_toolkit"] == "12.9"


def test_version_and_help():
    assert cli("--version", 0).out.startswith("archcompat 0.")
    has(cli("check --help", 0).out, "--gpu")
