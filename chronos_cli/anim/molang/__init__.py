"""Molang, the expression language inside keyframes."""
