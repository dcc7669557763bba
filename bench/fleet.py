#!/usr/bin/env python3
"""Times `check --fleet` on 10,000 and 100,000 GPUs in each format, beside Python's own parser on the larger file."""

import argparse
import csv
import io
import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

KINDS = [("NVIDIA A100-SXM4-80GB", "8.0"), ("NVIDIA H100 80GB HBM3", "9.0"), ("Tesla T4", "7.5"), ("NVIDIA L4", "8.9")]
DRIVERS = ["535.104.05", "550.54.14", "570.86.15"]
PER_NODE = 4


def nodes(gpus: int) -> Iterator[tuple[str, str, str, str]]:
    for i in range(gpus // PER_NODE):
        yield (f"node{i:06}", *KINDS[i % len(KINDS)], DRIVERS[i % len(DRIVERS)])


def as_csv(gpus: int) -> str:
    return "hostname, name, compute_cap, driver_version\n" + "".join(
        f"{', '.join(n)}\n" * PER_NODE for n in nodes(gpus)
    )


def as_probes(gpus: int) -> str:
    lines = []
    for host, name, cc, driver in nodes(gpus):
        devices = [{"index": i, "name": name, "cc": cc} for i in range(PER_NODE)]
        probe = {"schema": 1, "driver": {"version": driver}, "devices": devices, "reason": None, "host": host}
        lines.append(json.dumps(probe, separators=(",", ":")))
    return "\n".join(lines)


def as_kubernetes(gpus: int) -> str:
    items = []
    for host, name, cc, driver in nodes(gpus):
        own = {"gpu.product": name.replace(" ", "-"), "gpu.count": str(PER_NODE), "cuda.driver-version.full": driver}
        own.update(zip(("gpu.compute.major", "gpu.compute.minor"), cc.split(".")))
        labels = {f"nvidia.com/{key}": value for key, value in own.items()}
        labels.update({f"feature.node.kubernetes.io/cpu-{i}": "true" for i in range(20)})
        items.append({"kind": "Node", "metadata": {"name": host, "labels": labels}})
    return json.dumps({"kind": "List", "items": items}, indent=4)


def best_time(work: Callable[..., object], *arguments: object) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def check(command: str, fleet: Path, gpus: int) -> None:
    call = [command, "check", "--archs", "sm_75 sm_80 sm_90", "--toolkit", "12.4", "--fleet", str(fleet)]
    output = subprocess.run(call, check=True, capture_output=True, text=True).stdout
    assert output.startswith(f"{gpus} of {gpus} GPUs can run"), output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", default="build/bin/archcompat")
    command = parser.parse_args().command
    formats: list[tuple[str, Callable[[int], str], Callable[[str], object]]] = [
        ("CSV", as_csv, lambda text: list(csv.reader(io.StringIO(text)))),
        ("Probes", as_probes, lambda text: [json.loads(line) for line in text.splitlines()]),
        ("Kubernetes", as_kubernetes, json.loads),
    ]
    print("| Format | Size | 100,000 GPUs | Against 10,000 | Against Python's parser |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        fleet = Path(folder, "fleet")
        for name, write, parse in formats:
            times = []
            for gpus in (10_000, 100_000):
                text = write(gpus)
                fleet.write_text(text)
                times.append(best_time(check, command, fleet, gpus))
            ratios = f"{times[1] / times[0]:.1f} times | {times[1] / best_time(parse, text):.1f} times"
            print(f"| {name} | {len(text) / 2**20:.0f} MiB | {times[1]:.2f} s | {ratios} |")


if __name__ == "__main__":
    main()
