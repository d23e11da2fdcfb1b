"""Facts about a pack, without diagnostics: which node can follow which, and where each name is defined and used."""
