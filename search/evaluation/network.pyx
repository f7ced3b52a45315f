"""The network evaluator: a game's features, the layers of layers.h, and what their outputs mean.

The first outputs are what each seat will still gain, in order of play from the mover. With the scores so far
they give each seat's lead, and the rest turn a lead into chances, as in an ordered logit:

    edge = lead * exp(SHARPNESS) + TILT, or - TILT for a seat that is not the mover
    win = logistic(edge - exp(TIE_WIDTH))        loss = logistic(-edge - exp(TIE_WIDTH))

Without points, the lead is itself the edge. With more seats, a network that is told their number takes the
lead over all the rivals together, as a softmax does, so that three who are level have a third each.
search/training/_network.py has the same in PyTorch.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdlib cimport free

from hexcore.native.features cimport MAX_ACTIVE, Active, describe, turns_until
from hexcore.native.game cimport MAX_SEATS, Game, Move, Value, lead_of
from search.evaluation.evaluator cimport OUT_OF_THE_GAME, Forecast
from search.evaluation.exponential cimport exponential, logistic

from hexcore.games import features_class

cdef enum:
    SHARPNESS = MAX_SEATS, TIE_WIDTH, TILT

cdef enum:
    POINTS_AN_OUTPUT = 16
    FEWEST_EXAMINED = 12
    MOST_EXAMINED = 24
    IDLE = -40      # the prior of an idle move: below any other

cdef float OUTPUT_UNIT = 1.0 / (HX_UNIT << HX_WEIGHT_BITS)
cdef Path paths[HX_MOST_PATHS]
cdef int path_count = list_paths(paths)

PATHS = tuple([paths[i].name.decode() for i in range(path_count)])  # for this processor, the widest last
OUTPUTS, MOST_WIDTH, MOST_WEIGHTS = HX_OUTPUTS, HX_MOST_WIDTH, HX_MOST_WEIGHTS
ROW_SCALE, WEIGHT_SCALE = HX_UNIT, 1 << HX_WEIGHT_BITS
POINT_SCALE, OUT_SCORE = POINTS_AN_OUTPUT, OUT_OF_THE_GAME


@cython.final
cdef class Weights:
    """A network's arrays, as the layers read them. Threads share them."""

    def __cinit__(self, arrays, shapes, bint weighs_all_rivals=False):
        """Each array's bytes and its shape, by name. Raises ValueError."""
        cdef Stored stored
        stored.value_row_count, stored.value_width = shapes["value_rows"]
        stored.policy_row_count, stored.policy_width = shapes["policy_rows"]
        stored.hidden_width = shapes["hidden_biases"][0]
        if max(stored.value_width, stored.hidden_width, stored.policy_width) > HX_MOST_WIDTH:
            raise ValueError(f"a layer is over {HX_MOST_WIDTH} wide")
        stored.value_rows = numbers(arrays, "value_rows", stored.value_row_count, stored.value_width)
        stored.hidden_weights = weights(arrays, "hidden_weights", stored.hidden_width, stored.value_width)
        stored.hidden_biases = numbers(arrays, "hidden_biases", 1, stored.hidden_width)
        stored.output_weights = weights(arrays, "output_weights", HX_OUTPUTS, stored.hidden_width)
        stored.output_biases = numbers(arrays, "output_biases", 1, HX_OUTPUTS)
        stored.policy_rows = numbers(arrays, "policy_rows", stored.policy_row_count, stored.policy_width)
        stored.policy_weights = weights(arrays, "policy_weights", 1, stored.policy_width)
        self.value_rows, self.policy_rows = stored.value_row_count, stored.policy_row_count
        self.layers, self.weighs_all_rivals = new_layers(&stored), weighs_all_rivals
        if not self.layers:
            raise MemoryError

    def __dealloc__(self):
        free(self.layers)


cdef const int16_t* numbers(arrays, str name, Py_ssize_t rows, int width) except NULL:
    cdef bytes content = arrays[name]
    if len(content) != 2 * rows * width:
        raise ValueError(f"{name} has {len(content)} bytes, not {2 * rows * width}")
    return <const int16_t*><const char*>content


cdef const int16_t* weights(arrays, str name, int units, int inputs) except NULL:
    cdef const int16_t* found = numbers(arrays, name, units, inputs)
    cdef int unit, i, total
    for unit in range(units):
        total = 0
        for i in range(inputs):
            total += abs(<int>found[unit * inputs + i])
        if total > HX_MOST_WEIGHTS:
            raise ValueError(f"{name} adds up to over {HX_MOST_WEIGHTS:,} for one unit, which could overflow")
    return found


@cython.final
cdef class NetworkEvaluator(Evaluator):
    def __init__(self, Game game, Weights weights not None, path=PATHS[len(PATHS) - 1]):
        super().__init__(game)
        self.features = features_class(game.rules.game)(game)
        if (weights.value_rows, weights.policy_rows) != (
            self.features.of_positions.size, self.features.of_moves.size
        ):
            raise ValueError("the network has other features than the game")
        self.weights, self.path = weights, &paths[<int>PATHS.index(path)]

    cdef void priors(self, const Move* moves, int move_count, float* priors) noexcept nogil:
        cdef Active active
        cdef int i, described = 0
        self.features.survey()
        for i in range(move_count):
            if self.features.is_idle(moves[i]):
                priors[i] = IDLE
                continue
            described += 1
            active.count = 0
            self.features.describe_move(moves[i], &active)
            priors[i] = self.path.policy(self.weights.layers, active.rows, active.count) * OUTPUT_UNIT
        if self.features.examines and described > 1:
            self.examine_likeliest(
                moves, move_count, min(described, FEWEST_EXAMINED + described // 16), priors
            )

    cdef void examine_likeliest(
        self, const Move* moves, int move_count, int size, float* priors
    ) noexcept nogil:
        """Judges the likeliest moves again on all their features. The best of them keeps the top prior."""
        cdef int chosen[MOST_EXAMINED]
        cdef Active active
        cdef int i
        size = min(size, MOST_EXAMINED)
        find_highest(priors, move_count, chosen, size)
        cdef float top = priors[chosen[0]], best = -1e30
        for i in range(size):
            active.count = 0
            self.features.describe_move(moves[chosen[i]], &active)
            self.features.examine_move(moves[chosen[i]], &active)
            priors[chosen[i]] = self.path.policy(self.weights.layers, active.rows, active.count) * OUTPUT_UNIT
            best = max(best, priors[chosen[i]])
        for i in range(size):
            priors[chosen[i]] += top - best

    cdef void infer(self, float* scores, float* outputs) noexcept nogil:
        cdef int32_t sums[HX_OUTPUTS]
        cdef Active active
        cdef int i, seat, scale = POINTS_AN_OUTPUT if self.game.has_points else 1
        describe(self.features, &active)
        self.path.value(self.weights.layers, active.rows, active.count, sums)
        for i in range(HX_OUTPUTS):
            outputs[i] = sums[i] * OUTPUT_UNIT
        for seat in range(self.game.seats):
            scores[seat] = OUT_OF_THE_GAME if self.game.core.out >> seat & 1 else self.game.core.scores[seat]
            scores[seat] += scale * outputs[turns_until(self.game, seat)]

    cdef void forecast(self, Forecast* forecast) noexcept nogil:
        cdef float outputs[HX_OUTPUTS]
        cdef float edge
        cdef int seat
        self.infer(forecast.score, outputs)
        if self.game.seats > 2 and self.weights.weighs_all_rivals:
            self.weigh_all_rivals(outputs, forecast)
            return
        cdef float sharpness = exponential(outputs[SHARPNESS]) / POINTS_AN_OUTPUT
        cdef float tie_width = exponential(outputs[TIE_WIDTH])
        for seat in range(self.game.seats):
            edge = lead_of(forecast.score, self.game.seats, seat)
            if self.game.has_points:
                edge = edge * sharpness + (outputs[TILT] if seat == self.game.core.mover else -outputs[TILT])
            forecast.win[seat] = logistic(edge - tie_width)
            forecast.tie[seat] = logistic(edge + tie_width) - forecast.win[seat]
        forecast.score[self.game.core.mover] += self.features.promise()

    cdef void weigh_all_rivals(self, const float* outputs, Forecast* forecast) noexcept nogil:
        cdef double weights[MAX_SEATS]
        cdef double rivals, tie_odds = exponential(min(exponential(outputs[TIE_WIDTH]), 20))
        cdef float sharpness = exponential(outputs[SHARPNESS]) / POINTS_AN_OUTPUT
        cdef float strength, highest = -1e30
        cdef int seat, other
        for seat in range(self.game.seats):
            strength = forecast.score[seat]
            if self.game.has_points:
                strength = strength * sharpness + outputs[TILT] * (seat == self.game.core.mover)
            weights[seat], highest = strength, max(highest, strength)
        for seat in range(self.game.seats):
            weights[seat] = exponential(weights[seat] - highest)
        for seat in range(self.game.seats):
            rivals = 0
            for other in range(self.game.seats):
                rivals += weights[other] * (other != seat)
            forecast.win[seat] = weights[seat] / (weights[seat] + rivals * tie_odds)
            forecast.tie[seat] = weights[seat] / (weights[seat] + rivals / tie_odds) - forecast.win[seat]

    cdef void value(self, Value* value) noexcept nogil:
        cdef Forecast forecast
        cdef float total = 0
        cdef int seat
        self.forecast(&forecast)
        for seat in range(self.game.seats):
            value.score[seat], value.tie[seat] = forecast.score[seat], forecast.tie[seat]
            value.share[seat] = forecast.win[seat] + forecast.tie[seat] / 2 + <float>1e-20
            total += value.share[seat]
        for seat in range(self.game.seats):
            value.share[seat] /= total

    cdef float lead(self, int seat) noexcept nogil:
        cdef float scores[MAX_SEATS]
        cdef float outputs[HX_OUTPUTS]
        self.infer(scores, outputs)
        return lead_of(scores, self.game.seats, seat)

    def log_odds(self, double margin, int plies_ahead):
        """What is still in doubt is taken to shrink with the root of the moves left."""
        cdef float scores[MAX_SEATS]
        cdef float outputs[HX_OUTPUTS]
        cdef double left = self.game.plies_left()
        self.infer(scores, outputs)
        margin *= exponential(outputs[SHARPNESS]) / POINTS_AN_OUTPUT
        return margin * sqrt((left + 2) / (max(left / 2, left - plies_ahead / 2.0) + 2))

    def outputs_for(self, rows):
        """The value network's outputs for some rows, without the features: for checks."""
        cdef int32_t sums[HX_OUTPUTS]
        cdef Active active = listed(rows, self.weights.value_rows)
        self.path.value(self.weights.layers, active.rows, active.count, sums)
        return [sums[i] * OUTPUT_UNIT for i in range(HX_OUTPUTS)]

    def prior_for(self, rows):
        """The same of the policy network."""
        cdef Active active = listed(rows, self.weights.policy_rows)
        return self.path.policy(self.weights.layers, active.rows, active.count) * OUTPUT_UNIT


cdef Active listed(rows, int row_count):
    cdef Active active
    active.count = len(rows)
    if active.count > MAX_ACTIVE or not all([0 <= row < row_count for row in rows]):
        raise ValueError("those are not rows of this network")
    for i, row in enumerate(rows):
        active.rows[i] = row
    return active


cdef inline void find_highest(const float* values, int value_count, int* chosen, int wanted) noexcept nogil:
    """Where the `wanted` highest values are, highest first."""
    cdef int i, place
    for i in range(value_count):
        if i >= wanted and values[i] <= values[chosen[wanted - 1]]:
            continue
        place = min(i, wanted - 1)
        while place and values[chosen[place - 1]] < values[i]:
            chosen[place] = chosen[place - 1]
            place -= 1
        chosen[place] = i
