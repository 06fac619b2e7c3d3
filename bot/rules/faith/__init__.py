"""Acts of Faith and martyrdom: A1 to A22."""
