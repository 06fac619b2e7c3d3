"""Army lists, from typed text and from roster files."""
