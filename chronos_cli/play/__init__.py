"""A live match for `chronos play`: all that it does and tells, with no web and no clock."""
