"""Clocks and memory gauges."""

import subprocess
import sys
import time

# Linux's high-water mark. getrusage would report the parent's, which survives a fork.
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def best_time(work, repeats=3):
    """The least of a few runs, in seconds, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def python(code, **options):
    return subprocess.check_output([sys.executable, "-c", code], text=True, **options)


def time_and_peak(code):
    """Seconds and gigabytes of a fresh interpreter."""
    seconds, output = best_time(lambda: python(f"{code}\n{PEAK}"), 1)
    return seconds, gigabytes(output)


def gigabytes(output):
    return int(output.split()[-1]) * 1024 / 1e9


def row(work, ours, peer, result, target, met):
    print(
        f"| {work} | {ours} | {peer} | {result} | {target} | {'yes' if met else '**no**'} |",
        flush=True,
    )


def race(work, ours, name, theirs, target):
    ratio = theirs / ours
    row(
        work,
        f"{ours:.3g} s",
        f"{name}: {theirs:.3g} s",
        f"{ratio:.1f}×",
        f"{target}×",
        ratio >= target,
    )
