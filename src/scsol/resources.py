"""Where the workflow, default config and bundled data are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parent
HOME = PACKAGE / "home" if (PACKAGE / "home").is_dir() else PACKAGE.parents[1]
