"""python -m tests.benchmark [PART ...]"""

import sys

from . import cpu, limits, load, paint, retrace, soak, weight

PARTS = {
    "weight": weight.report,
    "paint": paint.report,
    "cpu": cpu.report,
    "retrace": retrace.report,
    "speed": load.report_speed,
    "burst": load.report_burst,
    "memory": load.report_memory,
    "limits": limits.report,
    "soak": soak.report,
}

if not set(sys.argv[1:]) <= set(PARTS):
    sys.exit(f"the parts are: {', '.join(PARTS)}")
for part in sys.argv[1:] or PARTS:
    print(f"\n# {part}", flush=True)
    PARTS[part]()
