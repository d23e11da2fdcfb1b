"""Renaming a name wherever it is meant, planned on the index of names. Nothing here touches a file."""
