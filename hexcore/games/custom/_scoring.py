"""What a placement scores by, kind by kind."""

from hexcore.common import counted
from hexcore.games.custom._recipe import Recipe
from hexcore.games.hextad.sums import sums_made
from hexcore.games.hextol.enclosing import areas_scored
from hexcore.model import Action, Layout, Scoring, contacts, pips_after


def scoring_by_kind(recipe: Recipe, layout: Layout, placement: Action) -> dict[str, Scoring]:
    """Of the kinds that the recipe has, those that the placement makes."""
    pips = pips_after(layout, placement)
    sides = tuple(
        side for side in contacts(layout, placement) if recipe.matches(*map(pips.__getitem__, side))
    )
    matched = sorted((pips[new] for new, _ in sides), reverse=True)
    kinds = {
        "matches": lambda: Scoring(
            f"{'+'.join(map(str, matched))} for matching",
            counted=frozenset(new for new, _ in sides),
            sides=sides,
        ),
        "sides": lambda: Scoring(counted(len(sides), "matching side"), sides=sides),
        "areas": lambda: areas_scored(layout, placement),
        "sums": lambda: sums_made(layout, placement),
    }
    needed = ("sides",) * (recipe.least_matches > 1)  # as in Hextend, they show why the tile fits
    return {kind: made for kind in recipe.scores or needed if (made := kinds[kind]()).words}


def all_together(kinds: dict[str, Scoring]) -> Scoring:
    words, areas, hexagons, corners, sides = zip(Scoring(), *kinds.values(), strict=True)
    return Scoring(
        "; ".join(filter(None, words)),
        frozenset().union(*areas),
        frozenset().union(*hexagons),
        max(corners, key=len),
        max(sides, key=len),
    )
