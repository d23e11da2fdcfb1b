"""Validate and simulate config packs for Chronos. The public interface is `chronos_cli.api`."""

__version__ = "0.1.0"
