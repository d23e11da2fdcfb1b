"""Changes to clips: compressing, retargeting and baking. All but `draft` import numpy."""
