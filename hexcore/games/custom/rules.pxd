from hexcore.games.hextad.corners cimport Corners, Gains
from hexcore.games.hextend.going_out cimport Options
from hexcore.games.hextiles.scoring cimport ScoringHextiles
from hexcore.games.hextol.one_value cimport Takers


cdef class Custom(ScoringHextiles):
    cdef int least_matches
    cdef bint all_match             # a hexagon must match all its neighbours, and not just one
    cdef bint any_match             # every side matches
    cdef bint scores_sides, scores_areas, scores_sums
    cdef bint ends_out
    cdef Gains sides[11]            # by what a neighbour shows: the points for that side
    cdef Corners corners

    cdef bint takes_one_value       # these say which of the named games' shortcuts hold
    cdef bint plays_to_the_last
    cdef bint only_sheds
    cdef bint keeps_places
    cdef Takers takers
    cdef Options options
