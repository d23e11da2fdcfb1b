"""Frame data: the times of each move, link and route."""
