"""Keyframes, and a clip's values between them."""
