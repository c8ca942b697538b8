"""Centre lines against the true ink of scans: NAME.png and NAME-truth.png in a folder."""
import sys
from pathlib import Path

import numpy as np
from measure import print_head, print_row
from scan_score import scores

print_head("Scan", "Recall", "Precision", "F", "Sauvola's F")
table = scores(Path(sys.argv[1]))
for name, row in {**table, "mean": np.mean(list(table.values()), 0)}.items():
    print_row(name, *(f"{value:.3f}" for value in row))
