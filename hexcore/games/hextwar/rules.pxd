from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.games.hextwar.battle cimport Battle, Terrain
from hexcore.native.bits cimport Wide


cdef enum:
    LAYING, POSTING, STEPPING, TAKING


cdef class Hextwar1(Hextiles):
    cdef Terrain terrain
    cdef Battle battle


cdef inline Wide all_pawns(Hextwar1 game) noexcept nogil:
    return game.battle.pawns[0] | game.battle.pawns[1]
