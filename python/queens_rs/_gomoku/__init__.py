"""Five in a row: what is naturally Python round the native board and game."""
