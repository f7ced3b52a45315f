"""The tree of information-set MCTS.

Every move is public, so a node stands for one layout, whatever the deal. It lists once the moves of all
the tiles that its mover might hold, highest prior first. A simulation then needs no move generation: an
edge is available when its tile is in the hand that was dealt.

Selection is PUCT (Rosin, 2011; Silver et al., 2017), with the count of simulations in which a move was
available in place of its parent's visits (Cowling, Powley and Whitehouse, 2012). It takes the highest

    (untried + sum of results + exploration * prior * sqrt(available)) / (1 + visits)

where `untried`, the node's own mean less `first_play_loss`, counts as each move's first result.

A simulation stops at a proven edge. Without points, a proven win is always taken and a proven loss avoided.
But of three or four seats, one that is lost whatever it does has no reason to prefer a move, and takes each
in turn.
"""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport free, malloc

from hexcore.native.bits cimport bit, mix, random_word
from hexcore.native.game cimport (
    DRAW, MAX_MOVES, MAX_TILES, NO_MOVE, PASS, PLACE, SWAP, Game, Move, Snapshot, Value, face_of, kind_of,
    lead_of
)
from search.evaluation.evaluator cimport Evaluator
from search.evaluation.exponential cimport exponential
from search.runtime.budget cimport Budget
from search.runtime.memory cimport Memory
from search.runtime.threats cimport possible_tiles, winning_placement
from search.mcts.deals cimport MOST_DEALS, Deals, add_deal, take_deal
from search.mcts.nodes cimport NO_TILE, Edge, Node, Step, edges_of, next_in_turn
from search.mcts.proofs cimport (
    Root, carry_proof, is_preferred, prove, prove_here, root_of, side_of, sure_tiles, sure_value
)
from search.mcts.ranking cimport Ranked, cutoff_for, sort
from search.mcts.rows cimport Follower, RootMoves, Tally, clear_rows, count_visit, next_due

from hexcore.native.bridge import hold, text_of

cdef enum:
    MAX_PATH = 256
    MAX_WINDOW = 1024       # edges that one choice looks at
    KEPT = 96               # below the root, a node keeps this many moves and the best of each other tile
    GRANT = 16
    HOPELESS = 50           # a seat is taken to be lost if its chance is below one in so many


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
    cdef Root root
    cdef Deals deals
    cdef RootMoves* rows

    knows_margins = True

    def __cinit__(self, size_t size):
        cdef size_t largest_root = sizeof(Node) + (MAX_MOVES + 1) * sizeof(Edge)
        self.memory = Memory(min(max(size, largest_root), <size_t>1 << 33), False)  # as far as a link reaches
        self.moves = <Move*>malloc(MAX_MOVES * sizeof(Move))
        self.priors = <float*>malloc(MAX_MOVES * sizeof(float))
        self.ranked = <Ranked*>malloc(MAX_MOVES * sizeof(Ranked))
        self.rows = <RootMoves*>malloc(sizeof(RootMoves))
        if not (self.moves and self.priors and self.ranked and self.rows):
            raise MemoryError

    def __dealloc__(self):
        free(self.moves)
        free(self.priors)
        free(self.ranked)
        free(self.rows)

    @property
    def bytes_used(self):
        return 8 * self.used

    def plant(self, job, int thread, glances):
        """Starts a tree over the legal moves in `glances`."""
        self.evaluator, self.settings = job.evaluators[thread], vars(job.request.settings)
        cdef Game game = self.evaluator.game
        self.game, self.rng, self.used, self.root = game, mix(job.seed()), 0, root_of(game)
        self.deals.count = 0
        game.save(&self.start)
        for hands, yards, chance in job.request.deals if len(job.request.deals) <= MOST_DEALS else ():
            hold(game, hands, yards)
            add_deal(&self.deals, game, chance)
        game.redeal(&self.rng)
        self.add_root(glances)
        game.restore(&self.start)

    cdef add_root(self, glances):
        cdef Edge* edge
        cdef int i, found = len(glances)
        for i, move in enumerate(glances):
            self.moves[i] = move
        self.evaluator.priors(self.moves, found, self.priors)
        for i, glance in enumerate(glances.values()):
            self.priors[i] -= <float>glance.handicap
        self.add_node(found, found)
        clear_rows(self.rows, found)
        for i in range(found):
            edge = &edges_of(self.node(0))[i]
            edge.tile, glance = NO_TILE, glances[edge.move]
            prove(edge, glance.result, glance.plies)

    def grow(self, Budget budget, int simulations, bint leader):
        """Runs about that many simulations, or as many as the budget allows."""
        cdef int granted
        with nogil:
            while simulations > 0:
                granted = budget.grant(GRANT, leader)
                simulations = simulations - granted if granted else 0
                while granted and self.simulate():
                    granted -= 1
                if granted:
                    budget.refund(granted)
                    break

    def follow(self, shares):
        """From now on, each of those root moves gets at least its share of the leading move's visits."""
        cdef Edge* edges = edges_of(self.node(0))
        cdef int i, count = 0
        for i in range(self.node(0).edge_count):
            if edges[i].move in shares:
                self.rows.followers[count] = Follower(&edges[i], shares[edges[i].move])
                count += 1
        self.rows.follower_count = self.rows.next_follower = count

    def simulate_once(self):
        self.simulate()

    def try_an_unproven_move(self):
        """If all that were tried have been proven to lose, so that some other is there to be chosen."""
        cdef Edge* edges = edges_of(self.node(0))
        cdef int i
        while True:
            for i in range(self.node(0).edge_count):
                if self.root.lead + edges[i].gain >= 0 if edges[i].plies else edges[i].visits > 0:
                    return
            if not self.simulate():
                return

    def root_moves(self, int fewest):
        """The root moves that were tried, and the `fewest` likeliest, each with the fields of a `Tried`."""
        cdef Edge* edges = edges_of(self.node(0))
        cdef Tally* tallies = self.rows.tallies
        return {
            edges[i].move: (
                edges[i].visits, edges[i].wins, edges[i].margins, tallies[i].ties, tallies[i].squares,
                edges[i].wins - edges[i].visits * tallies[i].means[1],
            )
            for i in range(self.node(0).edge_count)
            if edges[i].visits or i < fewest
        }

    def draws(self):
        """For each tile that the root's mover would draw next, its simulations and their sum of wins."""
        return {
            tile: (self.rows.draw_visits[tile], self.rows.draw_wins[tile])
            for tile in range(MAX_TILES)
            if self.rows.draw_visits[tile]
        }

    def proofs(self):
        """The proven root moves, each with its margin and the most moves that the game then lasts."""
        cdef Edge* edges = edges_of(self.node(0))
        return {
            edges[i].move: (self.root.lead + edges[i].gain, edges[i].plies)
            for i in range(self.node(0).edge_count)
            if edges[i].plies
        }

    def contest(self):
        """The visits of the two leading unproven moves, and whether any leaf was other than dead even."""
        cdef Edge* edges = edges_of(self.node(0))
        cdef int64_t most = 0, second = 0
        cdef bint varied = False
        cdef int i
        for i in range(self.node(0).edge_count):
            if edges[i].plies:
                continue
            second, most = max(second, min(most, edges[i].visits)), max(most, edges[i].visits)
            varied |= edges[i].margins != 0 or 2 * edges[i].wins != edges[i].visits
        return most, second, varied

    def line(self, Move move, int longest):
        """The proven or most visited way on from a root move, whose mover lays only tiles that it has."""
        cdef Game game = self.game
        cdef Node* node
        cdef Edge* edge = edges_of(self.node(0))
        cdef uint64_t held = game.core.hands[self.root.seat]
        while edge.move != move:
            edge += 1
        cdef bint is_proven = edge.plies != 0
        texts = []
        while move != NO_MOVE and (is_proven or len(texts) < longest):
            texts.append(text_of(game, move))
            game.play(move)
            node = self.node(edge.child) if edge and edge.child else NULL
            edge = NULL
            move = winning_placement(game, sure_tiles(&self.root, game, game.core.mover) * is_proven)
            if move == NO_MOVE and node and node.mover == game.core.mover:
                edge = self.likeliest_edge(node, held if node.mover == self.root.seat else ~held, is_proven)
                move = edge.move if edge else <Move>NO_MOVE
                move = self.blocked_move() if is_proven and edge and move == NO_MOVE else move
        game.restore(&self.start)
        return texts

    cdef Edge* likeliest_edge(self, Node* node, uint64_t tiles, bint proven) noexcept:
        cdef Edge* edge
        cdef Edge* best = NULL
        cdef int i, side = side_of(&self.root, node.mover)
        tiles = bit(NO_TILE) | (self.game.core.hands[node.mover] if proven else tiles)
        for i in range(node.edge_count + 1):
            edge = &edges_of(node)[i]
            if not tiles >> edge.tile & 1:
                continue
            if proven and edge.plies and (best == NULL or is_preferred(edge, best, side)):
                best = edge
            elif not proven and edge.visits > (best.visits if best else 1):
                best = edge
        return best

    cdef inline Node* node(self, size_t index) noexcept nogil:
        return <Node*>(self.memory.words + index)

    cdef bint simulate(self) noexcept nogil:
        """Returns False, with nothing done, if every root move is proven."""
        cdef Step path[MAX_PATH]
        cdef Value value
        cdef Step* step
        cdef Edge* edge = self.choose_and_deal()
        cdef int i, seat, yard = self.root.seat & self.game.own_sets, drawn = -1
        if not edge:
            return False
        if self.game.core.yard_sizes[yard]:
            drawn = self.game.core.yards[yard][self.game.core.yard_sizes[yard] - 1]
        path[0] = Step(self.node(0), edge, 0)
        cdef int length = self.descend(path, &value)
        for i in range(length):
            step, seat = &path[i], path[i].node.mover
            step.node.visits += 1
            step.node.wins += self.worth(value.share[seat], lead_of(value.score, self.game.seats, seat))
            step.edge.visits += 1
            step.edge.wins += value.share[seat]
            step.edge.margins += lead_of(value.score, self.game.seats, seat)
        seat = self.root.seat
        count_visit(self.rows, edge, edge - edges_of(self.node(0)), value.share[seat], value.tie[seat])
        if drawn >= 0:
            self.rows.draw_visits[drawn] += 1
            self.rows.draw_wins[drawn] += value.share[seat]
        self.game.restore(&self.start)
        return True

    cdef Edge* choose_and_deal(self) noexcept nogil:
        """The root edge to simulate, if any is unproven. The followers that are due share a deal."""
        cdef Edge* edge = next_due(self.rows)
        cdef bint needs_a_deal = edge == NULL
        if needs_a_deal:
            self.rows.next_follower = 0
            edge = next_due(self.rows)
        if not edge:
            self.rows.next_follower = 0
            edge = self.select(self.node(0))
        if not edge:
            return NULL
        if self.deals.count:
            take_deal(&self.deals, edge.visits, self.game)
        elif needs_a_deal:
            self.game.redeal(&self.rng)
            if self.rows.follower_count:
                self.rows.deal = self.game.core
        else:
            self.game.core = self.rows.deal
            self.game.hands_changed()
        return edge

    cdef int descend(self, Step* path, Value* value) noexcept nogil:
        """Plays on from the first step to a leaf or a proof, finds its value, and returns the steps taken."""
        cdef Edge* edge = path[0].edge
        cdef Move move = edge.move
        cdef Node* node
        cdef uint64_t hand, winning
        cdef int mover, length = 1
        while not edge.plies:
            self.game.play(move)
            mover, node = self.game.core.mover, self.child_of(edge) if length < MAX_PATH else NULL
            hand = self.game.core.hands[mover]
            winning = hand & node.winning_tiles if node else self.game.winning_tiles(mover, hand)
            if winning & self.root.known[mover]:
                prove(edge, side_of(&self.root, mover), 2)
            elif winning:
                sure_value(&self.root, self.game, side_of(&self.root, mover), value)
                return length
            elif self.root.allows_proofs:
                prove_here(&self.root, self.game, edge, node, self.moves)
            if edge.plies:
                carry_proof(&self.root, path, length, self.game.has_points)
                break
            edge = self.select(node) if node else NULL
            move = edge.move if edge else self.blocked_move() if node else <Move>NO_MOVE
            if move == NO_MOVE:
                self.evaluate(value)
                return length
            if not edge:
                edge = &edges_of(node)[node.edge_count]
                node.is_complete &= self.root.sees_all and kind_of(move) != SWAP
            path[length] = Step(node, edge, sure_tiles(&self.root, self.game, mover))
            length += 1
        sure_value(&self.root, self.game, edge.gain, value)
        return length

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
        cdef bint is_root = node == self.node(0)
        cdef bint is_hopeless = HOPELESS * node.wins < node.visits and not self.game.has_points
        if self.game.seats > 2 and is_hopeless and not is_root:
            return next_in_turn(node, hand)
        for i in range(node.edge_count):
            edge = window[size] = &edges_of(node)[i]
            if edge.plies and hand >> edge.tile & 1:
                score = 0 if self.game.has_points else side_of(&self.root, node.mover) * edge.gain
                if score > 0 and not is_root:
                    return edge
                if score < 0 or is_root:
                    best = edge if not is_root and best == NULL else best  # in case it has no other
                    continue
            size += hand >> edge.tile & 1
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
        cdef Node* node
        cdef int mover = self.game.core.mover, found
        while link[0]:
            if self.node(link[0]).mover == mover:
                return self.node(link[0])
            link = &self.node(link[0]).sibling
        if edge.visits < self.settings.expand_after or self.game.core.decided:
            return NULL
        if self.root.sees_all and self.game.is_over():
            return NULL
        if 8 * self.used + sizeof(Node) + (KEPT + 64) * sizeof(Edge) > self.memory.size:
            return NULL
        cdef uint64_t tiles = possible_tiles(self.game, mover)
        found = self.game.list_placements(tiles, self.moves)
        self.evaluator.priors(self.moves, found, self.priors)
        link[0] = self.used
        node = self.add_node(found, KEPT)
        node.winning_tiles = self.game.winning_tiles(mover, tiles)
        return node

    cdef Node* add_node(self, int found, int kept) noexcept nogil:
        """From `moves` and their `priors`."""
        cdef Node* node = self.node(self.used)
        cdef Edge* edges = edges_of(node)
        cdef uint64_t tiles_seen = 0
        cdef int i, tile, size = 0
        cdef float prior
        cdef Move move
        for i in range(self.rank(found, kept)):
            move = self.ranked[i].move
            tile = self.tile_of(move)
            if size < kept or not tiles_seen >> tile & 1:
                prior = exponential((self.ranked[i].prior - self.ranked[0].prior) / self.settings.temperature)
                edges[size] = Edge(0, 0, 0, 0, move, 0, prior, tile, 0, 0)
                tiles_seen |= bit(tile)
                size += 1
        edges[size] = Edge(0, 0, 0, 0, NO_MOVE, 0, 0, NO_TILE, 0, 0)
        node[0] = Node(0, 0, 0, size, 0, self.game.core.mover, size == found, 0)
        self.used += (sizeof(Node) + (size + 1) * sizeof(Edge)) // 8
        return node

    cdef inline int tile_of(self, Move move) noexcept nogil:
        return self.game.tile_of_face[face_of(move)] if kind_of(move) == PLACE else <int>NO_TILE

    cdef int rank(self, int found, int kept) noexcept nogil:
        """Sorts at least the `kept` likeliest moves, and each tile's best, into `ranked`."""
        cdef float best_of_tile[64]
        cdef float cutoff = -1e30
        cdef int i, tile, size = 0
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
