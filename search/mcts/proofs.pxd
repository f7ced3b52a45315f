# Results that hold for every deal, and how they pass up a tree (after Winands, Björnsson and Saito, 2008).
#
# With tiles hidden, only a win by one move is known whatever the deal, so every proof starts from one.

from libc.stdint cimport uint64_t

from hexcore.native.game cimport MAX_SEATS, NO_MOVE, Game, Move, Value
from search.mcts.nodes cimport NO_TILE, Edge, Node, Step, edges_of
from search.runtime.threats cimport is_cornered

cdef enum:
    SUSPICIOUS = 6          # lost edges, after which a node's other moves are looked through for an escape


cdef struct Root:
    int seat                # its mover
    int lead                # in points
    bint sees_all
    bint allows_proofs
    uint64_t known[MAX_SEATS]   # by seat, the tiles that are the same in every deal


cdef inline Root root_of(Game game) noexcept nogil:
    cdef Root root
    cdef int seat
    root.seat = game.core.mover
    root.lead = game.core.scores[root.seat] - game.core.scores[root.seat ^ 1] if game.has_points else 0
    root.sees_all = not game.hidden.unseen[0] | game.hidden.unseen[1]
    root.allows_proofs = game.ends_suddenly or root.sees_all and (game.seats == 2 or not game.has_points)
    for seat in range(game.seats):
        root.known[seat] = 0 if game.hidden.counts[seat] else game.core.hands[seat] | -<uint64_t>root.sees_all
    return root


cdef inline int side_of(const Root* root, int seat) noexcept nogil:
    return 1 if seat == root.seat else -1


cdef inline uint64_t sure_tiles(const Root* root, Game game, int seat) noexcept nogil:
    return game.core.hands[seat] & root.known[seat]


cdef inline void sure_value(const Root* root, Game game, int gain, Value* value) noexcept nogil:
    cdef int seat, margin = root.lead + gain
    cdef float share = 1 if margin > 0 else 0 if margin else 0.5
    for seat in range(game.seats):
        value.share[seat], value.tie[seat], value.score[seat] = 1 - share, margin == 0, 0
    value.share[root.seat], value.score[root.seat] = share, margin * game.has_points


cdef inline void prove(Edge* edge, int gain, int plies) noexcept nogil:
    edge.gain, edge.plies = gain, min(plies, 255)


cdef inline bint is_preferred(const Edge* edge, const Edge* other, int side) noexcept nogil:
    """Of two proven edges: the better result, and then the quicker win or the slower loss."""
    if edge.gain != other.gain:
        return side * edge.gain > side * other.gain
    return edge.plies < other.plies if side * edge.gain > 0 else edge.plies > other.plies


cdef inline Edge* deciding_edge(Node* node, uint64_t held, int side, bint has_points) noexcept nogil:
    """The edge whose result is the node's in every deal, or NULL. `side` is 1 for the root's mover, else -1.

    Its tile must be `held` in them all. It is a win, or no move that the mover might have does better.
    """
    cdef Edge* edge
    cdef Edge* best = NULL
    cdef int i, most = -(1 << 30)
    cdef bint all_proven = node.is_complete
    for i in range(max(node.edge_count, 1)):  # with no others, the edge of a blocked seat
        edge = &edges_of(node)[i]
        all_proven &= edge.plies != 0
        if edge.plies:
            most = max(most, side * edge.gain)
            if (edge.tile == NO_TILE or held >> edge.tile & 1) and (
                best == NULL or is_preferred(edge, best, side)
            ):
                best = edge
    if best == NULL or not has_points and side * best.gain > 0:
        return best
    return best if all_proven and side * best.gain == most else NULL


cdef inline void prove_here(const Root* root, Game game, Edge* edge, Node* node, Move* spare) noexcept nogil:
    """Proves the edge just played, if the game is over or its next mover cannot escape a loss."""
    cdef int margin, other = game.core.mover ^ 1
    if node and node.losses == SUSPICIOUS and game.ends_suddenly:
        node.losses += 1
        if is_cornered(game, sure_tiles(root, game, other), spare):
            prove(edge, side_of(root, other), 3)
    elif not node and not game.core.shuffled and (game.core.decided or root.sees_all and game.is_over()):
        margin = game.final_margin(root.seat)
        if game.seats == 2 or margin > 0:  # more seats need not all play against one
            prove(edge, margin - root.lead, 1)


cdef inline void carry_proof(const Root* root, Step* path, int length, bint has_points) noexcept nogil:
    """Passes the proof of the last step's edge as far up as it holds."""
    cdef Edge* deciding
    cdef Node* node
    cdef int i, side
    for i in range(length - 1, 0, -1):
        node, side = path[i].node, side_of(root, path[i].node.mover)
        node.losses += node.losses < SUSPICIOUS and side * path[i].edge.gain < 0
        deciding = deciding_edge(node, path[i].sure_tiles, side, has_points)
        if not deciding or deciding.move == NO_MOVE and not root.sees_all:
            return
        prove(path[i - 1].edge, deciding.gain, deciding.plies + 1)
