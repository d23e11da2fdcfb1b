"""Every step, by its key in a script."""

from chronos_cli.pack.records import viewers
from chronos_cli.pack.records.steps import arena, buttons, controller, forms, general
from chronos_cli.pack.records.steps.step import Step

STEPS: dict[str, type[Step]] = {
    step.key: step
    for topic in (arena, buttons, controller, forms, general, viewers)
    for step in vars(topic).values()
    if isinstance(step, type) and issubclass(step, Step) and "key" in vars(step)
}
