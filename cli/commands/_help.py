"""The layout of a command's --help."""

import click

from hexcore.games import GAMES, rules_class

_EVERYDAY = "Everyday options"
_HEADINGS = {  # any other flag is an everyday one
    "Which position": ("--ply", "--game", "--all"),
    "Output": ("--json", "--csv", "--svg", "--colour", "--ascii"),
    "Finer control": (
        *("--nodes", "--depth", "--threads", "--memory", "--seed", "--searcher", "--evaluator", "--set"),
        *("--clairvoyant", "--no-infer", "--scheduler"),
    ),
    "For outside agents and clocks": ("--move-timeout", "--time-margin"),
    "Stopping a match early": ("--sprt", "--sprt-model", "--sprt-alpha", "--sprt-beta"),
}


class GroupsOptions(click.Command):
    """For a command with many. The everyday ones come first."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        heading_of = {flag: heading for heading, flags in _HEADINGS.items() for flag in flags}
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in (_EVERYDAY, *_HEADINGS)}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections[heading_of.get(parameter.opts[0], _EVERYDAY)].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records, col_max=20)


class ExplainsGameOptions(GroupsOptions):
    """Its help ends with what -o can set. The games are imported only then."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        games_of: dict[tuple[str, str], list[str]] = {}
        for game in GAMES:
            definition = rules_class(game)
            for name, words in definition.option_help.items():
                choices = ", ".join(definition.option_choices.get(name, ()))
                games_of.setdefault((name, f"{words} One of {choices}." if choices else words), []).append(
                    game
                )
        with formatter.section("The games' options, for -o"):
            formatter.write_dl(
                [
                    (name, words if len(games) == len(GAMES) else f"{words}  [{', '.join(games)}]")
                    for (name, words), games in games_of.items()
                ]
            )
