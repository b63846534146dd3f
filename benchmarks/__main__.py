"""Runs every benchmark, or the named ones, each in a process of its own."""

import subprocess
import sys

BENCHMARKS = (
    *("quality", "stability", "assignment", "assignment_cost", "whole_run"),
    *("names", "strangers", "corrections"),
    *("authors", "duplicates", "openalex"),
    *("linkage", "loading", "dashboard", "features", "scale", "workers"),
)

failed = []
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
if failed:
    sys.exit(f"Failed: {', '.join(failed)}")
