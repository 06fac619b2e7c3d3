"""The armies that every player can load: two for each game."""

SAMPLES: dict[str, str] = {
    "Sisters of Battle": """\
Canoness, litanies, cloak
10 Battle Sisters "Agna", veteran, simulacrum, priest
10 Battle Sisters "Berenike", veteran
8 Seraphim
5 Celestians
""",
    "Heretics": """\
Apostate Cardinal, character
20 Cultists
12 Mutants
10 Traitor Guard
""",
    "Eldritch Host": """\
Eldritch Horror, affinity 4, destiny 1, power Blast 2 shooting
Void Seer, character, affinity 3, power Dread 1
10 Thralls
""",
    "Empire Fleet": """\
Empire Barge, faith 3, destiny 1, pools faith
Captain Vale, character, faith 2, action Rally 1 movement, joins Empire Barge
Escort, faith 1
""",
}
