"""The JSON of `archcompat check`, as objects. Each keeps its whole JSON object in `json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

Status = Literal["native", "jit", "partial", "unsupported", "unknown", "refused"]


@dataclass(frozen=True)
class Modules:
    """How many of a file's modules, about one for each source file, get each verdict."""

    native: int
    jit: int
    failing: int
    unknown: int


@dataclass(frozen=True)
class File:
    path: str
    status: Status
    reason: str | None
    toolkit: str | None
    modules: Modules
    json: dict[str, Any] = field(repr=False, compare=False)

    @classmethod
    def from_json(cls, json: dict[str, Any]) -> File:
        modules = Modules(*(json["modules"][key] for key in ("native", "jit", "failing", "unknown")))
        return cls(json["path"], json["status"], json["reason"], json["toolkit"], modules, json)


@dataclass(frozen=True)
class Advice:
    action: str
    text: str
    json: dict[str, Any] = field(repr=False, compare=False)

    @classmethod
    def from_json(cls, json: dict[str, Any]) -> Advice:
        return cls(json["action"], json["text"], json)


@dataclass(frozen=True)
class Device:
    name: str
    cc: str
    status: Status
    reason: str | None
    min_driver: str | None
    files: tuple[File, ...]
    advice: tuple[Advice, ...]
    json: dict[str, Any] = field(repr=False, compare=False)

    @classmethod
    def from_json(cls, json: dict[str, Any]) -> Device:
        files = tuple(map(File.from_json, json["files"]))
        advice = tuple(map(Advice.from_json, json["advice"]))
        return cls(json["name"], json["cc"], json["status"], json["reason"], json["min_driver"], files, advice, json)


@dataclass(frozen=True)
class Report:
    """True if it passed, so that `assert archcompat.check(...)` means what it says."""

    passed: bool
    status: Status
    reason: str | None
    min_driver: str | None
    devices: tuple[Device, ...]
    advice: tuple[Advice, ...]
    """For a machine without a usable driver or device. Other advice is with each device."""
    refusal: str | None
    """Why the toolkit refuses the arch list."""
    notes: tuple[str, ...]
    json: dict[str, Any] = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.passed

    @classmethod
    def from_json(cls, json: dict[str, Any], *, passed: bool) -> Report:
        return cls(
            passed=passed,
            status=json["status"],
            reason=json["reason"],
            min_driver=json["min_driver"],
            devices=tuple(map(Device.from_json, json["devices"])),
            advice=tuple(map(Advice.from_json, json.get("advice", ()))),
            refusal=json.get("refusal"),
            notes=tuple(json.get("notes", ())),
            json=json,
        )
