"""What a pack means, with no judgement: which node can follow which, and where each name is defined and used."""
