"""The tree of information-set MCTS.

Every move is public, so a node stands for one layout, whatever the deal. It lists once the moves of all
the tiles that its mover might hold, highest prior first. A simulation then needs no move generation: an
edge is available when its tile is in the hand that was dealt.

Selection is PUCT (Rosin, 2011; Silver et al., 2017), with the count of simulations in which a move was
available in place of its parent's visits (Cowling, Powley and Whitehouse, 2012). It takes the highest

    (untried + sum of results + exploration * prior * sqrt(available)) / (1 + visits)

where `untried`, the node's own mean less `first_play_loss`, counts as each move's first result.
"""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc

from hexcore.native.bits cimport bit, mix, random_word
from hexcore.native.game cimport (
    DRAW, MAX_MOVES, NO_MOVE, PASS, PLACE, SWAP, Game, Move, Snapshot, Value, face_of, kind_of,
    lead_of
)
from search.evaluation.evaluator cimport Evaluator
from search.evaluation.exponential cimport exponential
from search.runtime.budget cimport Budget
from search.runtime.memory cimport Memory
from search.mcts.ranking cimport Ranked, cutoff_for, sort

from hexcore.native.bridge import text_of

cdef enum:
    MAX_PATH = 256
    MAX_WINDOW = 1024       # edges that one choice looks at
    KEPT = 96               # below the root, a node keeps this many moves and the best of each other tile
    NO_TILE = 63            # a bit that every hand is given, for the moves that need no tile
    GRANT = 16


cdef struct Edge:
    double wins             # sums over its visits, for the seat that chose it
    double margins
    int64_t visits          # 32 bits would wrap within hours
    int64_t available       # the simulations in which it could have been chosen
    Move move
    int32_t child           # 0 until it is expanded
    float prior
    uint8_t tile


cdef struct Node:           # followed in memory by its edges, and one for all of a blocked seat's moves
    double wins
    int64_t visits
    int32_t edge_count
    int32_t mover
    int32_t sibling         # the same layout with another seat to move


cdef struct Settings:       # those of search/settings.py that a tree needs
    float exploration, margin_worth, first_play_loss, temperature, widening
    int expand_after, playout_plies, playout_choices


@cython.final
cdef class Tree:
    cdef Game game
    cdef Evaluator evaluator
    cdef Memory memory
    cdef Settings settings
    cdef Snapshot start
    cdef uint64_t rng
    cdef size_t used        # words of memory. A node is known by where it starts; the root is at 0
    cdef Move* moves
    cdef float* priors
    cdef Ranked* ranked

    def __cinit__(self, size_t size):
        cdef size_t largest_root = sizeof(Node) + (MAX_MOVES + 1) * sizeof(Edge)
        self.memory = Memory(min(max(size, largest_root), <size_t>1 << 33), False)  # as far as a link reaches
        self.moves = <Move*>malloc(MAX_MOVES * sizeof(Move))
        self.priors = <float*>malloc(MAX_MOVES * sizeof(float))
        self.ranked = <Ranked*>malloc(MAX_MOVES * sizeof(Ranked))
        if not (self.moves and self.priors and self.ranked):
            raise MemoryError

    def __dealloc__(self):
        free(self.moves)
        free(self.priors)
        free(self.ranked)

    @property
    def bytes_used(self):
        return 8 * self.used

    def plant(self, Evaluator evaluator, moves, settings, uint64_t seed):
        """Starts a tree over some of the legal moves."""
        cdef Game game = evaluator.game
        cdef int i
        self.game, self.evaluator, self.settings = game, evaluator, settings
        self.rng, self.used = mix(seed), 0
        for i in range(len(moves)):
            self.moves[i] = moves[i]
        game.save(&self.start)
        game.redeal(&self.rng)
        self.add_node(len(moves), len(moves))
        for i in range(len(moves)):
            edges_of(self.node(0))[i].tile = NO_TILE
        game.restore(&self.start)

    def grow(self, Budget budget, int simulations, bint leader):
        """Runs about that many simulations, or as many as the budget allows."""
        cdef int granted
        with nogil:
            while simulations > 0:
                granted = budget.grant(GRANT, leader)
                simulations = simulations - granted if granted else 0
                for _ in range(granted):
                    self.simulate()

    def simulate_once(self):
        self.simulate()

    def root_moves(self):
        """Each move at the root, highest prior first, with its visits and its sums of wins and margins."""
        cdef Edge* edges = edges_of(self.node(0))
        return [
            (edges[i].move, edges[i].visits, edges[i].wins, edges[i].margins)
            for i in range(self.node(0).edge_count)
        ]

    def contest(self):
        """How many visits the best root move leads by, and whether any leaf has been other than dead even."""
        cdef Edge* edges = edges_of(self.node(0))
        cdef int64_t most = 0, second = 0
        cdef bint varied = False
        cdef int i
        for i in range(self.node(0).edge_count):
            second, most = max(second, min(most, edges[i].visits)), max(most, edges[i].visits)
            varied |= edges[i].margins != 0 or 2 * edges[i].wins != edges[i].visits
        return most - second, varied

    def line(self, Move move, int longest):
        """The most visited way on from a root move. The root's mover plays only tiles that it holds now."""
        cdef Game game = self.game
        cdef Node* node = self.node(0)
        cdef Edge* edge = edges_of(node)
        cdef Edge* other
        cdef int i, seat = node.mover
        cdef uint64_t tiles, held = game.core.hands[seat] | bit(NO_TILE)
        while edge.move != move:
            edge += 1
        texts = []
        while edge and len(texts) < longest:
            texts.append(text_of(game, edge.move))
            game.play(edge.move)
            node = self.node(edge.child) if edge.child else NULL
            edge = NULL
            if node and node.mover == game.core.mover:
                tiles = held if node.mover == seat else ~held | bit(NO_TILE)
                for i in range(node.edge_count + 1):
                    other = &edges_of(node)[i]
                    if tiles >> other.tile & 1 and other.visits > (edge.visits if edge else 1):
                        edge = other
            if edge and edge.move == NO_MOVE:
                edge = NULL
        game.restore(&self.start)
        return texts

    cdef inline Node* node(self, size_t index) noexcept nogil:
        return <Node*>(self.memory.words + index)

    cdef void simulate(self) noexcept nogil:
        cdef Node* nodes[MAX_PATH]
        cdef Edge* edges[MAX_PATH]
        cdef Node* node = self.node(0)
        cdef Edge* edge
        cdef Value value
        cdef Move move
        cdef int i, seat, length = 0
        self.game.redeal(&self.rng)
        while node and length < MAX_PATH and not self.game.core.decided:
            edge = self.select(node)
            move = edge.move if edge else self.blocked_move()
            if move == NO_MOVE:
                break
            if not edge:
                edge = &edges_of(node)[node.edge_count]
            nodes[length], edges[length] = node, edge
            length += 1
            self.game.play(move)
            node = self.child_of(edge)
        self.evaluate(&value)
        for i in range(length):
            seat = nodes[i].mover
            nodes[i].visits += 1
            nodes[i].wins += self.worth(value.share[seat], lead_of(value.score, self.game.seats, seat))
            edges[i].visits += 1
            edges[i].wins += value.share[seat]
            edges[i].margins += lead_of(value.score, self.game.seats, seat)
        self.game.restore(&self.start)

    cdef inline double worth(self, double wins, double margins) noexcept nogil:
        return wins + self.settings.margin_worth * margins

    cdef Edge* select(self, Node* node) noexcept nogil:
        """PUCT among the likeliest available edges, more of them as the node's visits grow."""
        cdef Edge* window[MAX_WINDOW]
        cdef Edge* edge
        cdef Edge* best = NULL
        cdef uint64_t hand = self.game.core.hands[node.mover] | bit(NO_TILE)
        cdef int i, size = 0, width = min(2 + <int>(self.settings.widening * sqrtf(node.visits)), MAX_WINDOW)
        cdef float score, best_score = -1e30, priors = 1e-20
        for i in range(node.edge_count):
            window[size] = &edges_of(node)[i]
            size += hand >> edges_of(node)[i].tile & 1
            if size == width:
                break
        for i in range(size):
            priors += window[i].prior
        cdef float exploration = self.settings.exploration / priors
        cdef float untried = node.wins / max(node.visits, 1) - self.settings.first_play_loss
        for i in range(size):
            edge = window[i]
            edge.available += 1
            score = untried + <float>self.worth(edge.wins, edge.margins)
            score += exploration * edge.prior * sqrtf(edge.available)
            score /= 1 + edge.visits
            if score > best_score:
                best, best_score = edge, score
        return best

    cdef Move blocked_move(self) noexcept nogil:
        """The best draw, pass or swap; or NO_MOVE if the game is over or the node lacks the mover's moves."""
        cdef int found = self.game.list_moves(self.moves)
        if not found or kind_of(self.moves[0]) not in (DRAW, PASS, SWAP):
            return NO_MOVE
        return self.likeliest(found)

    cdef Move likeliest(self, int found) noexcept nogil:
        cdef int i, best = 0
        if found > 1:
            self.evaluator.priors(self.moves, found, self.priors)
        for i in range(1, found):
            if self.priors[i] > self.priors[best]:
                best = i
        return self.moves[best]

    cdef Node* child_of(self, Edge* edge) noexcept nogil:
        """The node for the position now reached, made if it has earned one and there is room."""
        cdef int32_t* link = &edge.child
        cdef uint64_t tiles
        cdef int mover = self.game.core.mover, found
        while link[0]:
            if self.node(link[0]).mover == mover:
                return self.node(link[0])
            link = &self.node(link[0]).sibling
        if edge.visits < self.settings.expand_after or self.game.core.decided:
            return NULL
        if 8 * self.used + sizeof(Node) + (KEPT + 64) * sizeof(Edge) > self.memory.size:
            return NULL
        tiles = self.game.core.hands[mover]
        if self.game.hidden.counts[mover] or self.game.hidden.in_yard[mover & self.game.own_sets]:
            tiles |= self.game.hidden.unseen[mover & self.game.own_sets] & unlaid(self.game, mover)
        found = self.game.list_placements(tiles, self.moves)
        link[0] = self.used
        return self.add_node(found, KEPT)

    cdef Node* add_node(self, int found, int kept) noexcept nogil:
        cdef Node* node = self.node(self.used)
        cdef Edge* edges = edges_of(node)
        cdef uint64_t tiles_seen = 0
        cdef int i, tile, size = 0
        cdef float prior
        cdef Move move
        found = self.rank(found, kept)
        for i in range(found):
            move = self.ranked[i].move
            tile = self.tile_of(move)
            if size < kept or not tiles_seen >> tile & 1:
                prior = exponential((self.ranked[i].prior - self.ranked[0].prior) / self.settings.temperature)
                edges[size] = Edge(0, 0, 0, 0, move, 0, prior, tile)
                tiles_seen |= bit(tile)
                size += 1
        edges[size] = Edge(0, 0, 0, 0, NO_MOVE, 0, 0, NO_TILE)
        node[0] = Node(0, 0, size, self.game.core.mover, 0)
        self.used += (sizeof(Node) + (size + 1) * sizeof(Edge)) // 8
        return node

    cdef inline int tile_of(self, Move move) noexcept nogil:
        return self.game.tile_of_face[face_of(move)] if kind_of(move) == PLACE else <int>NO_TILE

    cdef int rank(self, int found, int kept) noexcept nogil:
        """Sorts at least the `kept` likeliest moves, and each tile's best, into `ranked`."""
        cdef float best_of_tile[64]
        cdef float cutoff = -1e30
        cdef int i, tile, size = 0
        self.evaluator.priors(self.moves, found, self.priors)
        for i in range(64):
            best_of_tile[i] = -1e30
        for i in range(found):  # a little noise, so that equals are not always tried in listed order
            self.priors[i] += (random_word(&self.rng) >> 48) * 1e-7
            tile = self.tile_of(self.moves[i])
            best_of_tile[tile] = max(best_of_tile[tile], self.priors[i])
        if found > 2 * kept:
            cutoff = cutoff_for(self.priors, found, kept)
        for i in range(found):
            self.ranked[size] = Ranked(self.priors[i], self.moves[i])
            size += self.priors[i] >= min(cutoff, best_of_tile[self.tile_of(self.moves[i])])
        sort(self.ranked, size)
        return size

    cdef void evaluate(self, Value* value) noexcept nogil:
        cdef Move move
        cdef int i
        for _ in range(self.settings.playout_plies):
            move = self.moves[0] = self.game.random_move(&self.rng)
            if move == NO_MOVE:
                break
            for i in range(1, self.settings.playout_choices):
                self.moves[i] = self.game.random_move(&self.rng)
            self.game.play(self.likeliest(self.settings.playout_choices))
        if self.game.is_over():
            self.game.final_value(value)
        else:
            self.evaluator.value(value)


cdef inline Edge* edges_of(Node* node) noexcept nogil:
    return <Edge*>(node + 1)


cdef uint64_t unlaid(Game game, int seat) noexcept nogil:
    """The tiles of a seat's set that are still in play."""
    cdef uint64_t tiles = game.yard_tiles(seat & game.own_sets)
    cdef int other
    for other in range(game.seats):
        if other & game.own_sets == seat & game.own_sets:
            tiles |= game.core.hands[other]
    return tiles
