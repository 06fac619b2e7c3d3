"""The armies that every player can load: two for each game."""

SAMPLES: dict[str, str] = {
    "Sisters of Battle": """\
Canoness, litanies, cloak, blessed weapon
10 Battle Sisters "Agna", meltagun, heavy flamer, veteran with eviscerator, simulacrum, priest
10 Battle Sisters "Berenike", 2 storm bolters, veteran
8 Seraphim, 2 twin hand flamers
5 Celestians, 2 meltaguns
Exorcist
""",
    "Heretics": """\
Apostate Cardinal, character, stats 4 4 3 3 3 4 3 10 4+, invulnerable 4+, bolt pistol, power weapon
20 Cultists, like Cultist, 2 flamers
12 Mutants, stats 3 2 4 4 1 3 1 6 6+, shotguns
10 Traitor Guard, like Guardsman, plasma gun, heavy bolter
Traitor Tank, like Leman Russ
""",
    "Eldritch Host": """\
Eldritch Horror, affinity 4, destiny 1, power Blast 2 shooting "Sears the hull" dice 2d6, \
stats 5 3 6 6 5 3 4 10 3+, fearless, weapon Tentacles melee rending
Void Seer, character, affinity 3, power Dread 1 "The target cannot advance" dice d6 lasts turn, \
stats 3 4 3 3 3 5 2 10 -, invulnerable 4+, force weapon
10 Thralls, like Cultist
""",
    "Empire Fleet": """\
Empire Barge, faith 3, destiny 1, pools faith, stats 2 3 6 7 6 1 2 9 3+, weapon Broadside s 7 ap 4 range 36 heavy 3
Captain Vale, character, faith 2, action Rally 1 movement "The crew stand firm" dice d3 lasts turn, \
joins Empire Barge, stats 4 4 3 3 3 4 3 9 4+, laspistol, power weapon
Escort, faith 1, stats 2 3 5 6 3 2 1 8 4+, autocannon
""",
}
