"""Print the tables in the docs, or those of the modules named: python -m benchmarks [NAME ...]"""

import sys
from importlib import import_module

for name in sys.argv[1:] or (
    "maths",
    "measures",
    "reading",
    "opening",
    "dragging",
    "first_run",
    "editing",
    "own_scores",
    "large_report",
    "class_page",
    "advice",
    "false_claims",
    "customers",
    "interval_coverage",
    "flag_rate_coverage",
):
    import_module(f"benchmarks.{name}").main()
