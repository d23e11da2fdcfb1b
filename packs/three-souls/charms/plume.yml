charmId: Plume
description: Turns the sky blade into a fan.
formId: SkyForm
weapon: FeatherFan
