"""Print the table of docs/performance.md, or the named parts of it. Needs Linux."""

import sys

from explorers import explorers
from geometry import diagrams, metrics
from notebooks import first_result, memory
from spaces import decomposition, pipeline, scale

PARTS = [decomposition, pipeline, metrics, diagrams, first_result, memory, scale, explorers]

if __name__ == "__main__":
    parts = {part.__name__: part for part in PARTS}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {unknown.pop()!r}. Choose from {', '.join(parts)}.")
    print("| Work | wordgeom | Beside | Result | Target | Met |\n|---|---|---|---|---|---|")
    for name in sys.argv[1:] or parts:
        parts[name]()
