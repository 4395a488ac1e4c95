"""The most memory that this process has held. Standard library only."""

import ctypes
import re
import sys
from pathlib import Path


def peak_memory() -> int | None:
    """The resident set, in bytes. None where the system does not say."""
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if sys.platform == "win32":
        counters = (ctypes.c_size_t * 9)()  # PROCESS_MEMORY_COUNTERS: two 32-bit fields, then the peak
        this_process = ctypes.c_void_p(-1)
        known = ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, counters, ctypes.sizeof(counters))
        return counters[1] if known else None
    # On Linux, getrusage would count the parent's peak before the fork as well.
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 if found else None
