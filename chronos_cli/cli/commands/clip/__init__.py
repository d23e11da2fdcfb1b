"""`chronos clip`."""

from chronos_cli.base.message import tr

COMMANDS = ("list", "check", "compress", "retarget", "bake")
HELP = tr("list, check, compress, retarget and bake animation clips")
EXAMPLES = (
    ("chronos clip list knight.bbmodel", tr("see what each clip holds and costs")),
    ("chronos clip check", tr("check the pack in this folder")),
    ("chronos clip compress knight.bbmodel -o small.bbmodel", tr("make every clip smaller")),
)
