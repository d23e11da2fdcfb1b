"""YAML, read as the server reads it."""

import yaml

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg

if not yaml.__with_libyaml__:
    raise ChronosError(
        msg(
            "PyYAML was installed without libyaml, which chronos needs; "
            'run "pip install --force-reinstall --only-binary :all: PyYAML"'
        )
    )
