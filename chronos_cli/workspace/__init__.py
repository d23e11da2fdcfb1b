"""All disk and git access: finds packs and reads their bytes."""
