# How a tree lies in memory.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint64_t

from hexcore.native.game cimport Move

cdef enum:
    NO_TILE = 63            # a bit that every hand is given, for the moves that need no tile


cdef struct Edge:
    double wins             # sums over its visits, for the seat that chose it
    double margins
    int64_t visits          # 32 bits would wrap within hours
    int64_t available       # the simulations in which it could have been chosen
    Move move
    int32_t child           # 0 until it is expanded
    float prior
    uint8_t tile
    uint8_t plies           # if not 0, it is proven for every deal, and the game ends within so many moves
    int16_t gain            # then the root mover's margin less its lead there; without points, 1, 0 or -1


cdef struct Node:           # followed in memory by its edges, and one for all of a blocked seat's moves
    double wins
    int64_t visits
    uint64_t winning_tiles  # with which its mover wins at once
    int32_t edge_count
    int32_t sibling         # the same layout with another seat to move
    uint8_t mover
    uint8_t is_complete     # it has every move that its mover might have
    uint8_t losses          # how many of its edges are proven to lose, up to a limit


cdef struct Step:           # of a simulation
    Node* node
    Edge* edge
    uint64_t sure_tiles     # that the mover holds there in every deal


cdef inline Edge* edges_of(Node* node) noexcept nogil:
    return <Edge*>(node + 1)


cdef inline Edge* next_in_turn(Node* node, uint64_t hand) noexcept nogil:
    """The available edge that has been taken on the fewest of its chances, or NULL."""
    cdef Edge* edge
    cdef Edge* best = NULL
    cdef int i
    for i in range(node.edge_count):
        edge = &edges_of(node)[i]
        edge.available += hand >> edge.tile & 1
        if hand >> edge.tile & 1 and (
            best == NULL or <double>edge.visits * best.available < <double>best.visits * edge.available
        ):
            best = edge
    return best
