"""The memory of GIMP and of the plug-in as a batch of 500 files goes on."""
import subprocess
import tempfile
from pathlib import Path

import pictures

with tempfile.TemporaryDirectory() as folder:
    for i in range(500):
        Path(folder, f"{i}.png").symlink_to(pictures.PROJECT / "data/samples/text.png")
    command = ["inkfacet-batch", "canny", "--format", "svg", "--output", f"{folder}/out", folder]
    batch = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    for done, _ in enumerate(batch.stdout, 1):
        if done in (20, 250, 499):
            family, sizes = [batch.pid], {}
            for pid in family:
                process = Path(f"/proc/{pid}")
                try:
                    family += (process / f"task/{pid}/children").read_text().split()
                    pages = int((process / "statm").read_text().split()[1])
                    sizes[(process / "comm").read_text().strip()] = f"{pages * 4096 >> 20} MB"
                except OSError:
                    pass  # A file loader that has just ended.
            print(done, sizes, flush=True)
