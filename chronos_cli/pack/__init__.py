"""Bytes to frozen records that keep their places: each file is parsed alone, then all are linked. It reads no disk."""
