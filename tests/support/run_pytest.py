"""pytest as a script, so that GIMP can run it too."""
import sys

import pytest

sys.exit(int(pytest.main(sys.argv[1:])))
