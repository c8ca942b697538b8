#!/usr/bin/env python3
"""Add up the test cases of the last "meson test" in some build folders."""
import json
import re
import sys
from collections import Counter
from pathlib import Path

counts = Counter()
for folder in sys.argv[1:]:
    # meson adds the name of a setup to its log's.
    log = max(Path(folder, "meson-logs").glob("testlog*.json"), key=lambda log: log.stat().st_mtime)
    for line in log.read_text().splitlines():
        run = json.loads(line)
        output = run.get("stdout", "")
        own = Counter(passed=len(re.findall(r"^ok ", output, re.M)))
        for summary in re.findall(r"^\d+ \w+.* in [\d.]+s", output, re.M)[-1:]:
            own.update({word: int(n) for n, word in re.findall(r"(\d+) (\w+)", summary)})
        if run["result"] != "OK" or not own["passed"]:
            own["failed"] = max(own["failed"], 1)
        counts += own
skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
sys.exit(counts["failed"] > 0)
