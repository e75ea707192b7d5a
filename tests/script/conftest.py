import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "script"))  # the scripts import each other as they do when run
