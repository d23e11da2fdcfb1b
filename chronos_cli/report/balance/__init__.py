"""The figures of `chronos balance`, for people and for programs."""
