"""The fight report: the figures of `chronos balance` as one page to share."""
