"""What a report says of its variants, and of those under which play dies at once."""

import json
import threading

import pytest

import hexcore
from hexcore.common import DeadRulesError
from hexcore.games import rules_for
from search.study import Findings, _grid, _page, _trial, notes
from search.study._findings import Variant
from search.study._samples import samples_html
from search.tournament import run as tournament
from search.tournament.playing import Seat
from tests.cli.running import run

QUICK = "--rounds", 2, "--nodes", 1, "--seed", 1


def variant(label, share, reach=0.03, **fields):
    seats = [Seat(n, 0, 0, 0, own, own - reach, own + reach) for n, own in enumerate((share, 1 - share))]
    return Variant(label=label, options={}, turn_order=seats, **fields)


def said_of(*variants):
    return "\n".join(notes(Findings("hextol", 2, 1, 10, 1, None, True, list(variants), [])))


@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.5, 0.55), (0.4, 0.6), (0.7, 0.26)])
def test_variants_whose_intervals_overlap_are_not_ranked(shares):
    said = said_of(*map(variant, "ab", shares))
    assert "Faire" not in said and "In fairness, the variants cannot be told apart" in said


def test_variants_whose_intervals_all_part_are_put_in_order():
    assert "Fairest first: b; c; a." in said_of(variant("a", 0.2), variant("b", 0.5), variant("c", 0.6))


def test_only_the_pairs_that_part_are_named():
    said = said_of(variant("a", 0.5), variant("b", 0.55), variant("c", 0.6), variant("d", 0.9))
    assert said.splitlines()[:3] == [
        "Fairer: [a] than [d] and [c].",
        "Fairer: [b] and [c] than [d].",
        "No other pair can be told apart in fairness.",
    ]


def test_skill_and_luck_are_ranked_by_their_own_intervals():
    said = said_of(
        variant("a", 0.5, skill_low=0.4, skill_high=0.6, luck_low=0, luck_high=0.5),
        variant("b", 0.5, skill_low=0.7, skill_high=0.8, luck_low=0.4, luck_high=0.9),
    )
    assert "Most skill first: b; a." in said and "In fairness and luck, the variants cannot" in said


def test_many_variants_make_a_short_account():
    said = said_of(*(variant(str(n), 0.5 + n / 500) for n in range(200)))
    assert len(said) < 1500 and "may part by chance" in said


def test_figures_that_could_mislead_are_explained():
    said = said_of(variant("a", 0.52, fair_start=3, tie_rate=0.96, early_ends=0.3))
    assert all(words in said for words in ("may need no head start", "96% of its games were tied", "30% of"))


def test_a_variant_that_dies_at_once_plays_no_further_match_and_is_not_ranked(tmp_path):
    command = "study", "hextend", "-o", "max_pips=1,3", "-o", "pool_size=1", *QUICK, "--out", tmp_path
    dead, alive = json.loads(run(*command, "--json")[1])["variants"]
    assert "fewer than 4 tiles in 100 of 100" in dead["dead"] and alive["dead"] is None
    assert (dead["early_ends"], dead["skill"], alive["early_ends"]) == (1, None, 0)
    assert [each.name for each in (tmp_path / "variant-1").iterdir()] == ["self-play"]
    out = run(*command)[1]
    assert out.count("max_pips=1") == 1 and "max_pips=1, pool_size=1: play dies at once" in out
    assert "Faire" not in out and "told apart" not in out


def test_play_that_dies_only_in_the_engines_hands_is_dead_too(monkeypatch):
    monkeypatch.setattr(_grid, "death_in_random_play", lambda rules: None)
    monkeypatch.delattr(_trial.Trial, "_skill")
    out = run("study", "hextend", "-o", "max_pips=1", "-o", "pool_size=1", "--rounds", 8, "--nodes", 1)[1]
    assert "in 100% of the engine's games" in out and "Is it fair?" not in out


@pytest.mark.parametrize("pools", ["2,3", "2"])
def test_options_that_the_game_refuses_as_dead_do_not_stop_a_study(pools, tmp_path, monkeypatch):
    def refusing(game, options, players):
        if options["pool_size"] == "2":
            raise DeadRulesError.at("options", "no tile can follow the <double>", "change them")
        return rules_for(game, options, players)

    monkeypatch.setattr(_grid, "rules_for", refusing)
    command = "study", "hextend", "-o", f"pool_size={pools}", "-o", "max_pips=3", *QUICK, "--out", tmp_path
    found = json.loads(run(*command, "--json")[1])
    dead, *others = found["variants"]
    assert (dead["dead"], dead["games"]) == ("no tile can follow the <double>", 0)
    assert dead["options"] == {"pool_size": 2, "max_pips": 3}
    assert found["finished"] and [each["games"] for each in others] == [4] * pools.count(",")
    assert json.loads(run(*command, "--json")[1]) == found
    assert "play dies at once (no tile can follow the <double>)" in run(*command)[1]
    assert "follow the &lt;double&gt;" in (tmp_path / "report.html").read_text()


def test_commas_part_the_values_and_a_plus_belongs_to_one(monkeypatch):
    def refusing(game, options, players):
        raise DeadRulesError("it is dead")

    monkeypatch.setattr(_grid, "rules_for", refusing)
    found = json.loads(run("study", "hextol", "-o", "score=matches,areas+matches", *QUICK, "--json")[1])
    assert [each["label"] for each in found["variants"]] == ["score=matches", "score=areas+matches"]


def records_of(game, folder, rounds=1):
    tournament(game, ["random"], rounds, seed=1, out=folder, until=threading.Event())
    return (folder / "games.jsonl").read_bytes().splitlines()[::2]


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_every_game_has_its_samples_drawn(game, tmp_path):
    [record] = records_of(game, tmp_path)
    html = samples_html("<b>", [record], 10**6, False)
    assert html.count("<figure><svg") == 3 and "<b>" not in html
    assert html.count("<li>") == len(hexcore.loads(record).history)


def test_many_variants_share_the_room_for_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr(_page, "_ROOM_FOR_PICTURES", 200_000)
    variants = [variant(str(n), 0.5) for n in range(5)]
    found = Findings("hextol", 2, 1, 3, 1, None, True, variants, [])
    page = _page.study_page(found, [records_of("hextol", tmp_path, 3)] * 5)
    assert len(page) < 250_000 and page.count("The final table") == page.count("pictures are left out") == 5
