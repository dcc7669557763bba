#!/usr/bin/env python3
"""Checks the command on packages from PyPI and conda-forge: the verdicts, and the counts against cuobjdump's.

It downloads 1.7 GB into build/deps/packages, or into $ARCHCOMPAT_DEPS/packages. cuobjdump takes up to 8 GiB of memory.
Run scripts/test.sh first, for the command and cuobjdump. The conda package takes micromamba, mamba or conda.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DEPS = Path(os.environ.get("ARCHCOMPAT_DEPS", ROOT / "build/deps"))
COMMAND = ROOT / "build/bin/archcompat"
X86 = "manylinux_2_28_x86_64 manylinux_2_24_x86_64 manylinux1_x86_64"

# The requirement, its Python and platforms, and the status on each GPU, which follows from the archs that cuobjdump
# lists and the releases' own notes.
WHEELS = [
    ("torch==1.9.0", "3.9", X86, {"V100": "native", "T4": "native", "A100": "unsupported"}),
    ("torch==2.16.0", "3.12", X86, {"V100": "unsupported", "T4": "native", "H100": "native", "RTX 5090": "native"}),
    ("bitsandbytes==0.50.2", "3.12", X86, {"K80": "unsupported", "V100": "native", "RTX 5090": "native"}),
    ("nvidia-curand==10.4.5.76", "3.12", "win_amd64", {"V100": "unsupported", "T4": "native"}),
    ("nvidia-curand==10.4.5.76", "3.12", "manylinux_2_27_aarch64", {"V100": "unsupported", "8.7": "native"}),
    ("nvidia-cufft-cu11==10.7.2.91", "3.12", X86, {"V100": "native", "RTX 4090": "native"}),
]
CONDA = [(f"{name}=12.3.5.92", {"K80": "unsupported", "T4": "native"}) for name in ("libnvjpeg", "libnvjpeg-static")]


def archcompat(*arguments: str | Path) -> Any:
    return json.loads(subprocess.run([COMMAND, *arguments, "--json"], stdout=subprocess.PIPE, check=False).stdout)


def expect(what: str, found: object, wanted: object) -> bool:
    print(f"  ok      {what}" if found == wanted else f"  WRONG   {what}: {found}, and not {wanted}", flush=True)
    return found == wanted


def count_images(path: Path) -> dict[str, int] | None:
    """From cuobjdump's plain listing, the only one that is exact. None if it can't read the file."""
    cuobjdump = next(DEPS.glob("cuobjdump/**/bin/cuobjdump"), Path("cuobjdump"))
    result = subprocess.run([cuobjdump, "-all", path], capture_output=True, text=True, check=False)
    counts: Counter[str] = Counter()
    kind = ""
    for line in result.stdout.splitlines():
        if line.startswith("Fatbin "):
            kind = "sm_" if "elf" in line else "compute_" if "ptx" in line else "lto_"
        elif line.startswith("arch = sm_"):
            counts[kind + line.removeprefix("arch = sm_")] += 1
    return dict(counts) if result.returncode == 0 else None


def check(package: Path, statuses: dict[str, str], installed: Path | None = None) -> bool:
    print(package.name)
    report = archcompat("check", package, *(f"--gpu={gpu}" for gpu in statuses))
    results = [expect("no errors", report["errors"], [])]
    for (gpu, status), device in zip(statuses.items(), report["devices"], strict=True):
        results.append(expect(f"{status} on {gpu}", device["status"], status))
    for file in archcompat("inspect", package)["files"]:
        name = file["path"].split("!")[-1]
        with tempfile.TemporaryDirectory() as folder:
            path = installed / name if installed else Path(zipfile.ZipFile(package).extract(name, folder))
            unpacked = archcompat("inspect", path)["files"][0]
            results.append(expect(f"{name} reads as it does unpacked", file["groups"], unpacked["groups"]))
            counts = count_images(path)
        if counts is None:
            print(f"  skipped cuobjdump can't read {name}")
        else:
            results.append(expect(f"{sum(counts.values())} images, as cuobjdump counts", file["images"], counts))
    return all(results)


def main() -> int:
    if len(sys.argv) > 1:
        sys.exit(__doc__)
    results = []
    for requirement, python, platforms, statuses in WHEELS:
        folder = DEPS / "packages" / f"{requirement}-{platforms.split()[0]}"
        if not any(folder.glob("*.whl")):
            options = [f"--python-version={python}", *(f"--platform={platform}" for platform in platforms.split())]
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--dest={folder}"]
            subprocess.run([*pip, *options, requirement], check=True)
        results.append(check(next(folder.glob("*.whl")), statuses))
    client = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    for spec, statuses in CONDA:
        if client is None:
            print(f"{spec} is skipped: there is no micromamba, mamba or conda")
            continue
        folder = DEPS / "packages" / spec.replace("=", "-")
        if not (folder / "env").exists():
            create = [client, "create", "-qy", "--no-deps", "--override-channels", "-c", "conda-forge", spec]
            cache = {**os.environ, "CONDA_PKGS_DIRS": str(folder / "cache")}
            subprocess.run([*create, "--prefix", str(folder / "env")], env=cache, check=True)
        results.append(check(next(folder.glob("cache/**/*.conda")), statuses, folder / "env"))
    print(f"{sum(results)} of {len(results)} packages are right.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
