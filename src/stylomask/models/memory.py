"""What this computer can give a model: its free memory and its cores."""

import ctypes
import sys

from stylomask.errors import ModelError
from stylomask.models.catalogue import describe_size

ADVICE = "Close other programs, or use --model smollm2-360m or --method rules."


def require_memory(needed: int, job: str) -> None:
    """Refuse a model that cannot fit, before the system swaps or kills the process."""
    import psutil

    free = psutil.virtual_memory().available
    if needed > free:
        raise ModelError(
            f"There is too little memory: the {job} model needs {describe_size(needed)} "
            f"and {describe_size(free)} is free. {ADVICE}"
        )


def return_freed_memory() -> None:
    """glibc keeps what one model has freed, where the next often cannot use it. That would add to the peak."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def usable_cores() -> int:
    """Those that this process may use. More threads than that make an engine far slower."""
    import psutil

    cores = psutil.cpu_count(logical=False) or 1
    process = psutil.Process()
    return min(cores, len(process.cpu_affinity() or ()) or cores) if hasattr(process, "cpu_affinity") else cores
