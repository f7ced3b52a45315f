# What a tree keeps of its root moves, beyond what it keeps of every edge, for the rows of an answer.
#
# PUCT spends too little on a move that it dislikes to say how bad that move is. So some moves *follow* the
# most visited one: each is simulated, on the same deal, whenever it has less than its share of that one's
# visits. A follower that looks better than the leader has a right to as many.

from libc.stdint cimport int64_t

from hexcore.native.game cimport MAX_MOVES, MAX_TILES, Core
from search.mcts.nodes cimport Edge


cdef struct Tally:
    double squares          # sums over a root edge's visits
    double ties
    double means[2]         # its mean when its visits last reached a power of two, and the time before


cdef struct Follower:
    Edge* edge
    double share


cdef struct RootMoves:
    Edge* leader            # the most visited, or NULL
    int follower_count
    int next_follower       # those before it have had their turn at this deal
    Core deal
    int64_t draw_visits[MAX_TILES]  # by the tile that the root's mover draws next
    double draw_wins[MAX_TILES]
    Tally tallies[MAX_MOVES]
    Follower followers[MAX_MOVES]


cdef inline void clear_rows(RootMoves* rows, int edge_count) noexcept nogil:
    cdef int i
    rows.leader, rows.follower_count, rows.next_follower = NULL, 0, 0
    for i in range(MAX_TILES):
        rows.draw_visits[i], rows.draw_wins[i] = 0, 0
    for i in range(edge_count):
        rows.tallies[i] = Tally(0, 0, [0, 0])


cdef inline void count_visit(RootMoves* rows, Edge* edge, int number, double win, double tie) noexcept nogil:
    """After the edge itself has counted it."""
    cdef Tally* tally = &rows.tallies[number]
    tally.squares += win * win
    tally.ties += tie
    if not edge.visits & (edge.visits - 1):
        tally.means[1], tally.means[0] = tally.means[0] if edge.visits > 1 else win, edge.wins / edge.visits
    if rows.leader == NULL or rows.leader.plies or edge.visits > rows.leader.visits:
        rows.leader = edge


cdef inline Edge* next_due(RootMoves* rows) noexcept nogil:
    """The next follower that is owed a simulation, or NULL."""
    cdef Follower* follower
    while rows.next_follower < rows.follower_count:
        follower = &rows.followers[rows.next_follower]
        rows.next_follower += 1
        if not follower.edge.plies and is_due(follower.edge, follower.share, rows.leader):
            return follower.edge
    return NULL


cdef inline bint is_due(const Edge* edge, double share, const Edge* leader) noexcept nogil:
    if not edge.visits and share >= 1:
        return True
    if leader == NULL or leader.plies or edge.visits >= leader.visits:
        return False
    if edge.visits + 1 <= share * leader.visits:
        return True
    return edge.visits and edge.wins / edge.visits > leader.wins / leader.visits + 0.005
