"""How much memory the process can still use."""

import os
import sys
from contextlib import suppress

# A container's limit, under control groups of either version.
_GROUP_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


def available_bytes() -> int:
    """The least of the bounds that this system reveals."""
    bounds = [1 << 40]
    if sys.platform != "win32":
        import resource

        bounds = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
        bounds.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    with suppress(OSError, IndexError), open("/proc/meminfo") as file:
        bounds.append(1024 * int(file.read().partition("MemAvailable:")[2].split()[0]))
    for path in _GROUP_LIMITS:
        with suppress(OSError, ValueError), open(path) as file:
            bounds.append(int(file.read()))
    # A negative bound means that there is none.
    return min(bound for bound in bounds if bound >= 0)
