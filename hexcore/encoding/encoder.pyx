"""The compact encoding of one set of rules: observations with a row for each tile, and action numbers."""

cimport cython
from libc.string cimport memcpy

from hexcore.encoding.scene cimport Row, load_scene, look
from hexcore.native.game cimport MAX_SEATS, PAWN, TAKE, kind_of

from hexcore.native import game_at

cdef enum:
    MOST_CONSTANTS = 5 * MAX_SEATS + 5


def columns_for(rules):
    """In the order in which `write` fills them."""
    def each_seat(*names):
        return [f"{name}_{seat}" for name in names for seat in range(rules.seats)]

    columns = [*each_seat("held"), "unseen", "height"]
    columns += [f"value_{i}" for i in range(len(rules.tiles[0]))]
    columns += [f"{axis}_{i}" for i in range(2 if rules.links else 1) for axis in "qr"]
    columns += each_seat("pawn_on_0", "pawn_on_1") * bool(rules.pawns_a_seat)
    columns += each_seat("is_seat", "to_move", "score", "count") + each_seat("out") * rules.seats_go_out
    columns += [f"boneyard_{i}" for i in range(rules.set_count)]
    return tuple(columns + ["pawn_due", "step_due", "take_due"] * bool(rules.pawns_a_seat))


@cython.final
cdef class Encoder:
    """It has scratch space, so a thread that lets go of the GIL needs one of its own."""

    def __cinit__(self, rules):
        self.numbering, self.columns = Numbering(rules), columns_for(rules)
        self.seats, self.set_count, self.tile_count = rules.seats, rules.set_count, len(rules.tiles)
        self.value_count, self.cell_count = len(rules.tiles[0]), 2 if rules.links else 1
        self.open_hands, self.has_pawns = rules.options["open_hands"], rules.pawns_a_seat > 0
        self.has_outs, self.width = rules.seats_go_out, len(self.columns)
        self.shape = self.tile_count * self.set_count, self.width
        for tile, values in enumerate(rules.tiles):
            self.values[tile] = (*values, 0)[:3]

    def observe(self, view, int seat, float[:, ::1] observation):
        """Fills an array of our `shape` from a position that lists only what the seat sees."""
        cdef Scene scene
        load_scene(&scene, view)
        self.write(&scene, seat, &observation[0, 0])

    def codes_by_action(self, position):
        """The legal moves, as `game_at` numbers them."""
        cdef Scene scene
        cdef Game game = game_at(position)
        load_scene(&scene, position)
        cdef int found = self.list_actions(&scene, game)
        numbers = (<char*>self.numbers)[:found * sizeof(int)]  # at once, before another thread can run
        return dict(zip(memoryview(numbers).cast("i"), [game.scratch[i] for i in range(found)]))

    cdef void write(self, const Scene* scene, int seat, float* observation) noexcept nogil:
        """Seats and sets are counted on from the observer's."""
        cdef float constants[MOST_CONSTANTS]
        cdef int seats[MAX_SEATS]
        cdef const Row* row
        cdef float* at = observation
        cdef int i, half, tile, yard, number, size = (4 + self.has_outs) * self.seats
        for i in range(self.seats):
            seats[i] = (seat + i) % self.seats
            constants[i], constants[self.seats + i] = i == seat, seats[i] == scene.mover
            constants[2 * self.seats + i] = scene.scores[seats[i]]
            constants[3 * self.seats + i] = scene.counts[seats[i]]
            constants[4 * self.seats + i] = scene.out >> seats[i] & 1
        for i in range(self.set_count):
            constants[size + i] = scene.yard_sizes[(seat + i) % self.set_count]
        size += self.set_count
        for i in range(PAWN, TAKE + 1 if self.has_pawns else PAWN):
            constants[size] = scene.due == i
            size += 1
        for number in range(self.set_count):
            yard = (seat + number) % self.set_count
            for tile in range(self.tile_count):
                row = &scene.rows[yard * self.tile_count + tile]
                for i in range(self.seats):
                    at[i] = <int>(scene.hands[seats[i]] >> tile) & (seats[i] & self.set_count - 1 == yard)
                at += self.seats
                at[0], at[1] = <int>(scene.unseen[yard] >> tile) & 1, row.height
                at += 2
                for i in range(self.value_count):
                    at[i] = row.values[i] if row.height else self.values[tile][i]
                at += self.value_count
                for half in range(self.cell_count):
                    at[0], at[1] = row.cells[half][0], row.cells[half][1]
                    at += 2
                for half in range(2 * self.has_pawns):
                    for i in range(self.seats):
                        at[i] = row.pawns[half] == seats[i] + 1
                    at += self.seats
                memcpy(at, constants, size * sizeof(float))
                at += size

    cdef int list_actions(self, Scene* scene, Game game) noexcept nogil:
        """Lists the legal moves in the game's scratch, and their actions in `numbers`."""
        cdef int found = game.list_moves(game.scratch)
        self.numbering.number(scene, game, found, self.numbers, -1)
        return found

    cdef int describe(self, Scene* scene, Game game, float* observation, uint8_t* mask) noexcept nogil:
        """Also writes what the mover sees, and sets a mask that is clear; unless the game is over."""
        cdef int i, found = self.list_actions(scene, game)
        if found:
            look(scene, game)
            scene.due = kind_of(game.scratch[0])
            self.write(scene, scene.mover, observation)
        for i in range(found):
            mask[self.numbers[i]] = 1
        return found
