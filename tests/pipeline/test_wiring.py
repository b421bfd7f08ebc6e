import subprocess
import sys

import pytest


@pytest.mark.parametrize("code", ["import scsol.pipeline.wiring", "from scsol.cli.main import _parser; _parser()"])
def test_the_snakefile_and_help_import_no_scientific_library(code):
    check = f"{code}; import sys; print(sorted({{'numpy', 'pandas', 'CoolProp', 'matplotlib'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"
