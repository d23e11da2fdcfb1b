"""The frozen records that a pack is made of."""
