"""SQLite: the file, its schema, and all the SQL."""
