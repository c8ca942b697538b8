"""Running in_gimp.py."""
import json
import os
import subprocess
import tempfile
from pathlib import Path

from pictures import PROJECT


def run_in_gimp(megapixels, threads, labels, prefix=()):
    """For each label its seconds and its memory. `prefix` is a command that runs another."""
    with tempfile.TemporaryDirectory() as folder:
        settings, results = Path(folder, "gimprc"), Path(folder, "results")
        settings.write_text(f"(num-processors {threads})\n(tile-cache-size 8G)\n")
        subprocess.run([*prefix, PROJECT / "tools/gimp-python", PROJECT / "tests/bench/in_gimp.py",
                        str(megapixels), results, *labels], check=True, stdout=subprocess.DEVNULL,
                       env=dict(os.environ, INKFACET_GIMP=f"gimp-console -i -d -f -g {settings}"))
        return json.loads(results.read_text())
