"""Writes small packages of the fixtures into a folder, for the tests and as seeds for the fuzzer.

With "limits" as a second argument, it writes packages that pass the command's limits instead.
"""

import gzip
import io
import json
import sys
import tarfile
import zipfile
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
SM70 = (FIXTURES / "named-sm70-12.0.fatbin").read_bytes()
SM80 = (FIXTURES / "arm64-12.0.so").read_bytes()


class Pipe(io.BytesIO):
    """Makes zipfile write each size after the data, as a zip file that was streamed has it."""

    def seek(self, *_):
        raise OSError


def zip_of(files, method=zipfile.ZIP_DEFLATED, stream=io.BytesIO):
    out = stream()
    with zipfile.ZipFile(out, "w") as package:
        for name, data in files.items():
            package.writestr(zipfile.ZipInfo(name), data, method)
    return out.getvalue()


def header(name, size=0):
    info = tarfile.TarInfo(name)
    info.size = size
    return info


def tar_of(files):
    """Text stands for the target of a symbolic link."""
    out = b""
    for name, data in files.items():
        info = header(name, len(data))
        if isinstance(data, str):
            info.type, info.linkname, info.size, data = tarfile.SYMTYPE, data, 0, b""
        out += info.tobuf() + data + bytes(-len(data) % 512)
    return out + bytes(1024)


def packed(data):
    return gzip.compress(data, mtime=0)


def zstd_of(data):
    """One frame of one stored block."""
    return b"\x28\xb5\x2f\xfd\xa0" + len(data).to_bytes(4, "little") + (len(data) << 3 | 1).to_bytes(3, "little") + data


def manifest(*layers):
    return json.dumps([{"Config": "blobs/sha256/c", "Layers": layers}]).encode()


def samples():
    wheel = {"foo/__init__.py": b"import os\n", "foo/a.css": b".version { top: 0 }", "foo/größe.so": SM80}
    base = {name: SM70 for name in ("lib/replaced.so", "lib/deleted.so", "opt/gone/a.so", "opt/afresh/a.so")}
    top = {
        "lib/replaced.so": SM80,
        "lib/.wh.deleted.so": b"",
        "opt/.wh.gone": b"",
        "opt/afresh/.wh..wh..opq": b"",
        "site/bar/kept.so": SM80,
        "site/bar-2.0.dist-info/RECORD": b"bar/kept.so,sha256=0,1\r\n",
    }
    blobs = {"blobs/sha256/1": packed(tar_of(top)), "blobs/sha256/2": packed(tar_of(base)), "blobs/sha256/c": b"{}"}
    old_layout = {"a/layer.tar": tar_of({"lib/replaced.so": SM70}), "b/layer.tar": tar_of(top)}
    return {
        "foo-1.0-py3-none-any.whl": zip_of(wheel),
        "stored.zip": zip_of(wheel, zipfile.ZIP_STORED),
        "lib-foo-1.0-h0_1.conda": zip_of(
            {"pkg-lib-foo-1.0-h0_1.tar.zst": zstd_of(tar_of({"lib/libfoo.so": SM80}))}, zipfile.ZIP_STORED
        ),
        "static.tar.gz": packed(tar_of({"./foo.lib": (FIXTURES / "win64-12.0.lib").read_bytes(), "link": "foo.lib"})),
        "nested.tar": tar_of({"foo-1.0-py3-none-any.whl": zip_of(wheel, stream=Pipe)}),
        "image.tar": tar_of({**blobs, "manifest.json": manifest("blobs/sha256/2", "blobs/sha256/1")}),
        "lost-layer.tar": tar_of({**blobs, "manifest.json": manifest("blobs/sha256/3", "blobs/sha256/1")}),
        "old-image.tar": tar_of(
            {"manifest.json": manifest("b/layer.tar", "c/layer.tar"), **old_layout, "c/layer.tar": "../a/layer.tar"}
        ),
        "garbled.zip": zip_of({"bad\x1b[2J.so": SM80[:900], "good.so": SM80}),
        "no-code.zip": zip_of({"README": b"text"}),
    }


def past_limits():
    nest = tar_of({"a.so": SM80})
    for _ in range(4):
        nest = tar_of({"inner.tar": nest})
    return {
        "deep.tar": nest,
        "huge.tar": header("huge.so", 33 << 30).tobuf() + bytes(4096),
        "many.tar.gz": packed(header("a").tobuf() * 10001) * 100,
    }


for file_name, contents in (past_limits() if sys.argv[2:] == ["limits"] else samples()).items():
    Path(sys.argv[1], file_name).write_bytes(contents)
