import pytest

from bot.chat.dice.macros import ListMacros
from bot.chat.faith.panels import ChooseAct
from bot.chat.presses import PAYLOADS
from bot.chat.transport.button_ids import ButtonId, read_id
from bot.rules.affinity.opposed_rolls import Resist
from bot.rules.affinity.powers import Cast
from bot.rules.combat.attacks import Fire
from bot.rules.core.ending import End
from bot.rules.core.phases import ChangePhase
from bot.rules.core.profiles import Phase
from bot.rules.faith.acts import Act, Gear
from bot.rules.faith.attempts import Attempt


@pytest.mark.parametrize(
    ("text", "button_id"),
    [
        ("macros[2]", ButtonId(ListMacros(2))),
        ("1f.test[3,9]", ButtonId(ChooseAct(3, 9), 31)),
        ("7.ab.phase[]", ButtonId(ChangePhase(), 7, "ab")),
        ('7.ab+.phase["assault",0]', ButtonId(ChangePhase(Phase.ASSAULT, 0), 7, "ab", "+")),
        ("7.ab.end[null,true]", ButtonId(End(abandoned=True), 7, "ab")),
        (
            '7.ab!.act[3,"hand",9,"simulacrum",[4,3,1],5]',
            ButtonId(Attempt(3, Act.HAND, 9, Gear.SIMULACRUM, (4, 3, 1), 5), 7, "ab", "!"),
        ),
        ('7.ab.cast[1,"a.b[:]",4]', ButtonId(Cast(1, "a.b[:]", 4), 7, "ab")),
        ("7.ab=.resist[0,4,[6,6]]", ButtonId(Resist(0, 4, (6, 6)), 7, "ab", "=")),
        ('7.ab.fire[2,9,12,"Am5"]', ButtonId(Fire(2, 9, 12, "Am5"), 7, "ab")),
    ],
)
def test_buttons_already_posted_keep_their_meaning(text, button_id):
    assert (read_id(text, PAYLOADS), str(button_id)) == (button_id, text)


@pytest.mark.parametrize("text", ["do:7:ab::phase", "again", "no-such-verb[]"])
def test_an_id_of_another_release_is_not_read(text):
    assert read_id(text, PAYLOADS) is None
