"""Whole games between lookahead players: recorded to learn from, or as a match."""

cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from hexcore.native.bits cimport mix, random_below
from hexcore.native.features cimport MAX_ACTIVE, Active, Features, describe, turns_until
from hexcore.native.game cimport MAX_SEATS, NO_MOVE, Game, Move, Value
from search.evaluation.evaluator cimport OUT_OF_THE_GAME, Evaluator, Forecast
from search.evaluation.network cimport NetworkEvaluator
from search.training.lookahead cimport CANDIDATES, Lookahead, final_forecast

cdef enum:
    MAX_PLIES = 512
    OTHER_HANDS = 4     # one game in so many has its hands open, if the rules hide them, or the reverse
    STRAY = 10          # one move in so many is any candidate, so that bad positions are learned too

cdef float TRACE = 0.75  # the lambda of TD(lambda): how far a target looks past the next forecast


cdef struct Lesson:                 # a position. Seats are in order of play, from the mover
    float scores[MAX_SEATS]
    float wins[MAX_SEATS]           # these three are the targets
    float ties[MAX_SEATS]
    float final_scores[MAX_SEATS]
    float verdicts[CANDIDATES]
    uint32_t seats
    uint16_t position_rows          # how many
    uint16_t candidates
    uint16_t move_rows[CANDIDATES][2]   # described, and examined


cdef struct Ply:
    Lesson lesson
    Forecast expected               # after the best move
    int places[MAX_SEATS]           # of each seat in the lesson
    bint strayed


LESSON_FIELDS = [  # for NumPy
    *[(name, "f4", MAX_SEATS) for name in ("scores", "wins", "ties", "final_scores")],
    ("verdicts", "f4", CANDIDATES), ("seats", "u4"), ("position_rows", "u2"), ("candidates", "u2"),
    ("move_rows", "u2", (CANDIDATES, 2)),
]


@cython.final
cdef class Recorder:
    """Plays a network against itself, and keeps the lessons with the rows of their positions and moves."""

    cdef Game game
    cdef Lookahead player
    cdef Features features
    cdef Ply* plies
    cdef uint16_t* rows[2]          # of this game's positions, and of its moves
    cdef int row_counts[2]
    cdef readonly bytearray lessons, position_rows, move_rows

    def __cinit__(self, NetworkEvaluator evaluator not None):
        self.game, self.player, self.features = evaluator.game, Lookahead(evaluator), evaluator.features
        self.lessons, self.position_rows, self.move_rows = bytearray(), bytearray(), bytearray()
        self.plies = <Ply*>calloc(MAX_PLIES, sizeof(Ply))
        self.rows[0] = <uint16_t*>calloc(MAX_PLIES * MAX_ACTIVE, sizeof(uint16_t))
        self.rows[1] = <uint16_t*>calloc(MAX_PLIES * MAX_ACTIVE * CANDIDATES * 2, sizeof(uint16_t))
        if not (self.plies and self.rows[0] and self.rows[1]):
            raise MemoryError

    def __dealloc__(self):
        free(self.plies)
        free(self.rows[0])
        free(self.rows[1])

    @property
    def positions(self):
        return len(self.lessons) // sizeof(Lesson)

    def play(self, uint64_t seed, uint64_t number):
        cdef uint64_t rng = mix(mix(seed) + number)
        cdef int i, length
        self.game.open_hands = has_open_hands(self.game, number)
        with nogil:
            length = self.play_game(&rng)
            self.set_targets(length)
        for i in range(length):
            self.lessons += (<char*>&self.plies[i].lesson)[:sizeof(Lesson)]
        self.position_rows += (<char*>self.rows[0])[:2 * self.row_counts[0]]
        self.move_rows += (<char*>self.rows[1])[:2 * self.row_counts[1]]

    cdef int play_game(self, uint64_t* rng) noexcept nogil:
        cdef Move move
        cdef Ply* ply
        cdef int length = 0
        self.game.clear()
        self.game.open_game(rng)
        self.row_counts[0] = self.row_counts[1] = 0
        while length < MAX_PLIES:
            move = self.player.choose(rng)
            if move == NO_MOVE:
                break
            ply = &self.plies[length]
            self.record(ply)
            ply.expected = self.player.expected
            if not self.player.looked_deeper:
                self.player.forecast_after(move, 0, &ply.expected)
            ply.strayed = self.player.candidate_count > 0 and random_below(rng, STRAY) == 0
            if ply.strayed:
                move = self.player.candidates[random_below(rng, self.player.candidate_count)]
            self.game.play(move)
            length += 1
        return length

    cdef void record(self, Ply* ply) noexcept nogil:
        cdef Lesson* lesson = &ply.lesson
        cdef Active active
        cdef int i, seat
        for seat in range(self.game.seats):
            ply.places[seat] = turns_until(self.game, seat)
            lesson.scores[ply.places[seat]] = (
                OUT_OF_THE_GAME if self.game.core.out >> seat & 1 else self.game.core.scores[seat]
            )
        lesson.seats = self.game.seats
        describe(self.features, &active)
        lesson.position_rows, lesson.candidates = self.keep(0, &active), self.player.candidate_count
        self.features.survey()
        for i in range(CANDIDATES):
            if i < lesson.candidates:
                self.features.describe_move(self.player.candidates[i], &active)
            lesson.move_rows[i][0] = self.keep(1, &active)
            if i < lesson.candidates:
                self.features.examine_move(self.player.candidates[i], &active)
            lesson.move_rows[i][1] = self.keep(1, &active)
            lesson.verdicts[i] = self.player.verdicts[i] if i < lesson.candidates else 0

    cdef int keep(self, int kind, Active* active) noexcept nogil:
        """Moves the rows out of `active`, and counts them."""
        cdef int i, moved = active.count
        for i in range(moved):
            self.rows[kind][self.row_counts[kind] + i] = active.rows[i]
        self.row_counts[kind] += moved
        active.count = 0
        return moved

    cdef void set_targets(self, int length) noexcept nogil:
        """Works back from the end. What follows a stray move says nothing of the position before it."""
        cdef Forecast target
        cdef Ply* ply
        cdef float trace
        cdef int i, seat
        final_forecast(self.game, &target)
        for i in range(length - 1, -1, -1):
            ply = &self.plies[i]
            trace = 0 if ply.strayed or i == length - 1 else TRACE
            for seat in range(self.game.seats):
                target.win[seat] = trace * target.win[seat] + (1 - trace) * ply.expected.win[seat]
                target.tie[seat] = trace * target.tie[seat] + (1 - trace) * ply.expected.tie[seat]
                target.score[seat] = trace * target.score[seat] + (1 - trace) * ply.expected.score[seat]
                ply.lesson.wins[ply.places[seat]] = target.win[seat]
                ply.lesson.ties[ply.places[seat]] = target.tie[seat]
                ply.lesson.final_scores[ply.places[seat]] = target.score[seat]


@cython.final
cdef class Contest:
    """Plays one evaluator against another, which takes all the other seats. They must share one game."""

    cdef Game game
    cdef Lookahead challenger, holder

    def __cinit__(self, Evaluator challenger not None, Evaluator holder not None):
        if challenger.game is not holder.game:
            raise ValueError("both evaluators must judge the same game")
        self.game, self.challenger, self.holder = challenger.game, Lookahead(challenger), Lookahead(holder)

    def play(self, uint64_t seed, uint64_t number):
        """The challenger's mean share of first place, over one deal played from every seat."""
        cdef double shares = 0
        cdef int seat
        self.game.open_hands = has_open_hands(self.game, number)
        with nogil:
            for seat in range(self.game.seats):
                shares += self.play_game(seat, mix(mix(seed) + number))
        return shares / self.game.seats

    cdef float play_game(self, int seat, uint64_t rng) noexcept nogil:
        cdef Value value
        cdef Move move
        self.game.clear()
        self.game.open_game(&rng)
        while True:
            move = self.challenger.choose(&rng) if self.game.core.mover == seat else self.holder.choose(&rng)
            if move == NO_MOVE:
                self.game.final_value(&value)
                return value.share[seat]
            self.game.play(move)


cdef bint has_open_hands(Game game, uint64_t number):
    return game.rules.options["open_hands"] != (number % OTHER_HANDS == OTHER_HANDS - 1)
