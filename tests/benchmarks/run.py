"""Print the table of docs/performance.md, or the named parts of it. Needs Linux."""

import sys

from commands import commands, reproduction
from explorers import explorers
from geometry import diagrams
from notebooks import first_result, memory
from pages import pages
from scoring import scoring
from spaces import decomposition, pipeline, scale
from uses import cohesion, retrieval, search

PARTS = [reproduction, commands, scoring, search, retrieval, cohesion, decomposition]
PARTS += [pipeline, diagrams, first_result, memory, scale, explorers, pages]

if __name__ == "__main__":
    parts = {part.__name__: part for part in PARTS}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {unknown.pop()!r}. Choose from {', '.join(parts)}.")
    print("| Work | wordgeom | Beside | Result | Target | Met |\n|---|---|---|---|---|---|")
    for name in sys.argv[1:] or parts:
        parts[name]()
