"""The server's side of a player who has controllers."""
