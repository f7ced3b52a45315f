"""Lets a search in Python walk down from a position, and see its leaves in the compact encoding."""

cimport cython
from libc.stdint cimport uint8_t

from hexcore.encoding.encoder cimport Encoder
from hexcore.encoding.scene cimport Scene, follow, load_scene
from hexcore.native.game cimport Game, Move, Snapshot, Value


@cython.final
cdef class Walker:
    cdef Game game
    cdef readonly Encoder encoder
    cdef Scene scene, first_scene
    cdef Snapshot start

    def __cinit__(self, Game game, position):
        """The game is in that position."""
        self.game, self.encoder = game, Encoder(game.rules)
        load_scene(&self.first_scene, position)
        game.save(&self.start)
        self.restart()

    @property
    def mover(self):
        return self.game.core.mover

    def restart(self):
        self.game.restore(&self.start)
        self.scene = self.first_scene

    def play(self, Move move):
        follow(&self.scene, self.game, move, self.game.core.mover)
        self.game.play(move)

    def describe(self, float[:, ::1] observation, mask):
        """Fills in the mover's arrays, and returns the legal moves' codes and their actions."""
        cdef uint8_t[::1] flags = mask.view("u1")
        cdef int found = self.encoder.describe(&self.scene, self.game, &observation[0, 0], &flags[0])
        return [self.game.scratch[i] for i in range(found)], [self.encoder.numbers[i] for i in range(found)]

    def final_shares(self):
        cdef Value value
        self.game.final_value(&value)
        return [value.share[seat] for seat in range(self.game.seats)]
