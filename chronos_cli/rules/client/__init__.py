"""Rules for client files and their models."""
