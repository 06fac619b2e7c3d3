"""How much one roll may ask for."""

MAX_CHARACTERS = 200
MAX_DICE = 2_000
MAX_SIDES = 1_000
MAX_ROLLS = 20
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000
MAX_THROWS_TO_CLEAR = 10  # on average, for a die that is rerolled until it is clear

# What is written back. Together they leave room for a label in one Discord message.
MAX_HEADLINE = 300
MAX_WORKING = 3_000
