"""The base of every game's features. They describe, and have no opinion of what they describe."""

from itertools import product

MOST_ROWS = 1 << 16         # in a set
MOST_NOTED = MAX_ACTIVE - 1  # of one position or move: any more are dropped
SEATS = "seats"              # the group that tells their number

cdef enum:
    LONGEST_OPTION = 16


cdef class FeatureSet:
    """Named groups of one-hot features. Its rows are the groups' in order, with the last axis fastest."""

    def __cinit__(self):
        self.groups = {}

    def add(self, name, **axes):
        """Declares a group, with the number of values on each axis, and returns it as a `Group`."""
        cdef Group group = Group(self.size, [0, 0, 0, 0], [0, 0, 0, 0])
        cdef int axis, rows = 1
        for axis, size in reversed(list(enumerate(axes.values()))):
            group.lasts[axis], group.strides[axis] = size - 1, rows
            rows *= size
        if name in self.groups or self.size + rows > MOST_ROWS:
            raise ValueError(f"the group {name} is declared twice, or has too many rows")
        self.groups[name] = axes
        self.size += rows
        return group

    def names(self):
        """Each row's, such as `stage(yard=3, hidden=1)`."""
        return [
            f"{name}({', '.join([f'{axis}={fact}' for axis, fact in zip(axes, facts)])})"
            for name, axes in self.groups.items()
            for facts in product(*map(range, axes.values()))
        ]


cdef class Features:
    """Reads one native game, in whatever position that is. A game declares its groups in `__cinit__`.

    It declares the same groups for all its rules, though their axes may differ in length. A released group
    keeps its axes and its meaning, since networks' files name it: only the end of an axis may move out.

    Nothing may depend on where the layout lies, nor on the order of the boneyard.
    """

    def __cinit__(self, game):
        self.of_positions, self.of_moves = FeatureSet(), FeatureSet()
        cdef Group group
        for name, (fact, length) in self.facts_of(game.rules).items():
            group = self.of_positions.add(name, value=length)
            if fact is not None:
                note(&self.of_rules, &group, fact)

    def facts_of(self, rules):
        """A number for each fact of the rules, or None to leave it untold, with the length of its axis.

        The networks of the standard rules have no need to be told them.
        """
        facts = option_facts(rules)
        return {name: (None, length) for name, (_, length) in facts.items()} if rules.is_standard else facts

    cdef float promise(self) noexcept nogil:
        """The mover's lead on the way to the goal, in the position last described.

        It gives training and the search something to climb, in a game that aimless play always ties.
        """
        return 0

    cdef void describe_position(self, Active* active) noexcept nogil:
        """Notes whatever foretells the rest of a fully dealt game, from the mover's side. No scores."""

    cdef void survey(self) noexcept nogil:
        """Works out what the next three need, once for all the moves of a position."""

    cdef bint is_idle(self, Move move) noexcept nogil:
        """Whether a move does so little that it need not be described."""
        return False

    cdef void describe_move(self, Move move, Active* active) noexcept nogil:
        """Notes whatever tells a good move from a bad one, as far as the mover can see."""

    cdef void examine_move(self, Move move, Active* active) noexcept nogil:
        """Notes more, which costs too much to find out for any but the likeliest moves."""

    def position_rows(self):
        cdef Active active
        describe(self, &active)
        return [active.rows[i] for i in range(active.count)]

    def move_rows(self, moves, bint examined):
        """For each of some legal moves."""
        cdef Active active
        described = []
        self.survey()
        for move in moves:
            active.count = 0
            self.describe_move(move, &active)
            if examined:
                self.examine_move(move, &active)
            described.append([active.rows[i] for i in range(active.count)])
        return described


def option_facts(rules):
    """The seats and the options, as a number each, with the length of its axis. A board is not told.

    Nor is a house rule, so that a network has the same inputs with and without it.
    """
    facts = {SEATS: (rules.seats - 2, 3)}
    for name, value in rules.options.items():
        if name in rules.house_rules:
            continue
        if name in rules.option_choices:
            choices = rules.option_choices[name]
            facts[f"option_{name}"] = choices.index(str(value)), len(choices)
        elif isinstance(value, int) and name != "open_hands":  # self-play changes that from game to game
            facts[f"option_{name}"] = value, 2 if isinstance(value, bool) else LONGEST_OPTION
    return facts
