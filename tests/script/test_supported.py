"""What each computer is told, and what it is given. script/check_wheels.py holds the same against the resolver."""

import platform
import re
import sys
import sysconfig
from types import SimpleNamespace

import pytest
import supported
from check_wheels import ROOT, applying, dependencies, pins
from packaging.requirements import Requirement
from supported import Setup

LINUX = {"system": "linux", "machine": "x86_64", "release": "6.8.0-45-generic", "libc": ("glibc", "2.36")}
MAC = {"system": "darwin", "machine": "arm64", "release": "24.1.0"}
ARM_LAPTOP = {"system": "win32", "machine": "ARM64", "release": "11"}


@pytest.fixture
def complaint_on(monkeypatch):
    def complaint_on(system, machine, release, libc=("", ""), minor=13, built_for="", bits=64, free=0, kind="cpython"):
        python = SimpleNamespace(
            platform=system,
            version_info=(3, minor),
            maxsize=2 ** (bits - 1) - 1,
            implementation=SimpleNamespace(name=kind),
        )
        computer = SimpleNamespace(
            machine=lambda: machine, release=lambda: release, libc_ver=lambda: libc, python_implementation=lambda: kind
        )
        build = SimpleNamespace(get_platform=lambda: built_for, get_config_var={"Py_GIL_DISABLED": free}.get)
        for real, mock in ((sys, python), (platform, computer), (sysconfig, build)):
            monkeypatch.setattr(supported, real.__name__, mock)
        return supported.complaint(supported.this_setup())

    return complaint_on


@pytest.mark.parametrize(
    "computer",
    [
        LINUX | {"minor": 11},
        LINUX | {"machine": "aarch64", "minor": 14, "libc": ("glibc", "2.28")},
        MAC | {"minor": 14},
        MAC | {"machine": "x86_64", "release": "22.6.0"},
        ARM_LAPTOP | {"built_for": "win-amd64", "minor": 14},
    ],
)
def test_a_supported_computer_is_let_through(complaint_on, computer):
    assert complaint_on(**computer) is None


@pytest.mark.parametrize(
    ("computer", "cause", "cure"),
    [
        (LINUX | {"minor": 10}, "3.11 to 3.14, and this is 3.10", "uv python install 3.13"),
        (LINUX | {"free": 1}, "free-threaded", "Install Python 3.13"),
        (LINUX | {"kind": "PyPy"}, "PyPy", "Install Python 3.13"),
        (LINUX | {"libc": ("", "")}, "musl", "Debian"),
        (LINUX | {"libc": ("musl", "2.99")}, "musl", "Debian"),
        (LINUX | {"libc": ("glibc", "2.17")}, "has glibc 2.17", "Debian"),
        (LINUX | {"machine": "armv7l", "bits": 32}, "for armv7l", "64-bit system"),
        (LINUX | {"system": "freebsd14"}, "for freebsd14", "Use one of those"),
        (MAC | {"minor": 9}, "this is 3.9", "brew install python@3.13"),
        (MAC | {"minor": 15}, "this is 3.15", "brew install python@3.13"),
        (MAC | {"machine": "x86_64", "minor": 14}, "3.11 to 3.13 on Intel Macs", "python.org"),
        (MAC | {"release": "22.6.0", "minor": 14}, "3.11 to 3.13 on Intel Macs and macOS 13", "python.org"),
        (MAC | {"release": "21.6.0", "minor": 9}, "macOS 13 or newer", "Update macOS"),
        (ARM_LAPTOP | {"built_for": "win-arm64"}, "this one is for ARM64", "Windows installer (64-bit)"),
        (ARM_LAPTOP | {"built_for": "win32", "bits": 32}, "32-bit", "Windows installer (64-bit)"),
    ],
)
def test_any_other_is_told_the_cause_and_the_cure(complaint_on, computer, cause, cure):
    complaint = complaint_on(**computer)
    assert cause in complaint and cure in complaint


@pytest.mark.parametrize("finder", ["bootstrap.sh", "bootstrap.cmd"])
def test_the_python_that_is_sought_first_and_advised_suits_every_system(finder):
    assert set(re.findall(r"3\.(\d+)", (ROOT / "script" / finder).read_text())) == {str(supported.MINOR_FOR_ALL)}


@pytest.mark.parametrize(
    ("setup", "is_older"),
    [
        (Setup("darwin", "x86_64", 13, (24, 6)), True),
        (Setup("darwin", "arm64", 13, (22, 6)), True),
        (Setup("darwin", "arm64", 13, (23, 0)), False),
        (Setup("linux", "x86_64", 13), False),
        (Setup("win32", "amd64", 13), False),
    ],
)
def test_intel_macs_and_macos_13_get_an_onnxruntime_that_has_wheels_for_them(setup, is_older):
    wanted, [pinned] = (
        [each.specifier for each in map(Requirement, applying(lines, setup)) if each.name == "onnxruntime"]
        for lines in (dependencies(), pins())
    )
    assert all(specifier.contains("1.24.1") for specifier in wanted) != is_older
    assert pinned.contains("1.23.2") == is_older


def test_no_marker_takes_the_kernels_name_for_a_version():
    """The pip of Python 3.13.0 crashes on such a marker, unless the name happens to be a plain version."""
    text = "\n".join([*dependencies(), *pins()])
    assert "platform_release" not in text
    assert text.count("platform_version") == text.count(" in platform_version")
