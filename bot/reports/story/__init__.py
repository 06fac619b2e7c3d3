"""A game's story as data, worked out from its log alone. The reports, the recap and the roll of honour all tell it."""
