"""Procedural changes to a pose: IK, springs, warping and matching. It knows no pack."""
