"""MythicMobs in the arena: skills that scripts cast, and mobs."""
