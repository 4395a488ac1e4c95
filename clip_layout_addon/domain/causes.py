"""The cause of a failure that the system or a library reports in its own terms. Standard library only."""

import re
import signal
from collections.abc import Mapping

OLDEST_PYTHON = (3, 11)
TOO_OLD = "is too old: {}.{} or newer is needed".format(*OLDEST_PYTHON)
NO_MEMORY = "the computer ran out of memory"

# By a pattern in the error's text.
KNOWN_ERRORS = {
    # torch's libraries report the runtime as not found (126), or an old one as lacking a function or failing to start.
    r"\[WinError (126|127|1114)\].*Error loading|DLL load failed while importing": (
        "Microsoft's Visual C++ runtime is missing or too old. "
        "Install https://aka.ms/vs/17/release/vc_redist.x64.exe, and try again"
    ),
    r"\[WinError 1455\]|MemoryError|bad_alloc|DefaultCPUAllocator|Cannot allocate memory": NO_MEMORY,
    r"No module named": (
        "a package is missing. Install it with pip. In Blender, install the zip with wheels, or name a Python that "
        "has the dependencies in the add-on's preferences or in CLIP_LAYOUT_PYTHON"
    ),
}
CRASH_SIGNALS = ("SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV", "SIGTRAP")
WINDOWS_FAULTS = 0xC0000000  # exit statuses from here up are NTSTATUS errors
WINDOWS_NO_MEMORY = (0xC0000017, 0xC000012D)


def matching(causes: Mapping[str, str], text: str) -> str | None:
    return next((cause for pattern, cause in causes.items() if re.search(pattern, text)), None)


def explained(error: BaseException) -> str:
    """The error's text, with its cause where that is known."""
    text = str(error) or type(error).__name__
    if not (cause := matching(KNOWN_ERRORS, f"{type(error).__name__}: {error}")):
        return text
    return f"{text.rstrip('.')}. {cause[0].upper()}{cause[1:]}"


def blenders_reason(error: Exception) -> str:
    """An operator that fails puts a whole traceback into its error's text."""
    lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location")]
    return (lines or [type(error).__name__])[-1].removeprefix("Error: ")


def how_it_ended(status: int, output: str) -> str:
    """Of a child process, from its exit status and what it printed."""
    lines = output.strip().splitlines() or ["no message"]
    last = next((line for line in reversed(lines) if "Error" in line), lines[-1])
    if "Unknown option: -P" in output:
        return f"its Python {TOO_OLD}"
    name = {-number: number.name for number in signal.Signals}.get(status)
    if name == "SIGKILL":
        return "it was killed, as the system does when memory runs out"
    if name and name not in CRASH_SIGNALS:
        return f"it was stopped from outside ({name})"
    if status in WINDOWS_NO_MEMORY:
        return NO_MEMORY
    if cause := matching(KNOWN_ERRORS, last):
        return f"{cause} ({last})"
    if name or status >= WINDOWS_FAULTS:
        return f"it crashed ({name or hex(status)}): {last}"
    return f"{last} (exit status {status})"
