from bot.rules.combat import (
    answers,
    attacks,
    figures,
    first_format,
    hits,
    loadouts,
    morale,
    moved_losses,
    picked_damage,
    progress,
    saves,
    vehicles,
    wounds,
)
from bot.rules.core.ruling import RuleSet

COMBAT = RuleSet(
    actions=(
        attacks.Fire, attacks.Fight, attacks.TypedAttack,
        answers.RollOn, answers.CountBlast, answers.RollSaves, answers.SetSavesAtOnce,
        moved_losses.MoveLoss, picked_damage.PickDamage, morale.CheckMorale,
    ),
    events=(
        figures.Supplied, progress.AttackBegan, progress.AttackStands, answers.SavesAtOnceSet,
        hits.HitsRolled, hits.Scattered, hits.BlastCounted, hits.Overheated, wounds.WoundsRolled,
        saves.SavesRolled, saves.WoundsLeftOver, loadouts.WeaponLost, moved_losses.LossMoved,
        vehicles.PenetrationRolled, vehicles.DamageRolled, picked_damage.DamagePicked,
        morale.ShotDown, morale.AssaultDecided, morale.MoraleChecked, morale.FellBack, morale.Pursued,
        first_format.AttackRolled, first_format.AttackDropped, first_format.LossesTaken,
    ),
)  # fmt: skip
