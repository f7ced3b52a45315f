from hexcore.games.hextiles.rules cimport Hextiles


cdef enum:
    HAND_MEASURES = 4


cdef void measure_hands(Hextiles game, float* measures) noexcept nogil
