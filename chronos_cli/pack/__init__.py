"""Trees and schemas to frozen records that keep their places."""
