"""What Python may do with a native game. A move crosses as text, or as a code that the game gave out."""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from hexcore.native.bits cimport mix
from hexcore.native.game cimport DRAW, NO_MOVE, PLACE, SWAP, Game, Hidden, Move, Spelling, kind_of

from hexcore.model import KINDS


cdef inline void spell(Game game, Move move, Spelling* spelling) noexcept:
    memset(spelling, 0, sizeof(Spelling))
    spelling.kind = kind_of(move)
    game.spell(move, spelling)


cdef char* write_number(char* text, int number) noexcept nogil:
    if number < 0:
        text[0] = c"-"
        return write_number(text + 1, -number)
    if number > 9:
        text = write_number(text, number // 10)
    text[0] = c"0" + number % 10
    return text + 1


cpdef str text_of(Game game, Move move):
    """The notation for a move that is legal now."""
    cdef Spelling spelling
    cdef char text[64]
    cdef char* end = text
    cdef int i
    spell(game, move, &spelling)
    if spelling.kind == SWAP:
        end[0] = c"@"
        end += 1
    for i in range(spelling.value_count):
        end = write_number(end, spelling.values[i])
    for i in range(spelling.cell_count):
        end[0] = c":" if i else c"@"
        end = write_number(end + 1, spelling.cells[i][0])
        end[0] = c","
        end = write_number(end + 1, spelling.cells[i][1])
    details = text[:end - text].decode("ascii")
    return details if spelling.kind == PLACE else KINDS[spelling.kind] + details


def legal_codes(Game game):
    return [game.scratch[i] for i in range(game.list_moves(game.scratch))]


def legal_texts(Game game):
    return [text_of(game, game.scratch[i]) for i in range(game.list_moves(game.scratch))]


def find(Game game, action):
    """The code of a legal action, or None. Typed moves reach the rules only through this comparison."""
    cdef Spelling wanted, spelling
    cdef int i
    memset(&wanted, 0, sizeof(Spelling))
    wanted.kind = KINDS.index(action.kind)
    wanted.value_count, wanted.cell_count = len(action.values), len(action.cells)
    for i in range(min(wanted.value_count, 3)):
        wanted.values[i] = action.values[i]
    for i in range(min(wanted.cell_count, 2)):
        wanted.cells[i][0], wanted.cells[i][1] = action.cells[i]
    for i in range(game.list_moves(game.scratch)):
        spell(game, game.scratch[i], &spelling)
        if not memcmp(&spelling, &wanted, sizeof(Spelling)):
            return game.scratch[i]
    return None


def blocked_code(Game game):
    """A move that the mover would have if it could not place."""
    game.list_blocked(game.scratch)
    return game.scratch[0]


def choose(Game game, uint64_t seed, bint greedy):
    """A uniformly random move, of those that score most if `greedy`, whatever order they are listed in."""
    cdef Spelling spelling
    cdef Move chosen = NO_MOVE
    cdef uint64_t ticket, best_ticket = 0
    cdef int i, j, points, best_points = -(1 << 30)
    for i in range(game.list_moves(game.scratch)):
        spell(game, game.scratch[i], &spelling)
        ticket = spelling.values[0] | spelling.values[1] << 4 | spelling.values[2] << 8
        for j in range(4):
            ticket = ticket * 40009 + spelling.cells[j >> 1][j & 1]
        ticket = mix(ticket ^ mix(seed))
        points = game.points(game.scratch[i]) if greedy else 0
        if points > best_points or points == best_points and ticket > best_ticket:
            chosen, best_points, best_ticket = game.scratch[i], points, ticket
    return None if chosen == NO_MOVE else text_of(game, chosen)


def hold(Game game, hands, yards):
    """Sets the hands, as bits, and the boneyards, next draw first."""
    cdef int seat, yard, i, size
    for seat in range(game.seats):
        game.core.hands[seat] = hands[seat]
    for yard in range(game.own_sets + 1):
        tiles = yards[yard]
        game.core.yard_sizes[yard] = size = min(len(tiles), game.tile_count)
        for i in range(size):
            game.core.yards[yard][size - 1 - i] = tiles[i]
    game.hands_changed()


def hide(Game game, holdings):
    """Says which tiles `redeal` is to deal afresh."""
    memset(&game.hidden, 0, sizeof(game.hidden))
    game.dealer = None
    for yard in range(game.own_sets + 1):
        game.hidden.unseen[yard] = holdings.unseen[yard]
        game.hidden.in_yard[yard] = holdings.yards[yard] is None
    for seat in range(game.seats):
        game.hidden.counts[seat] = holdings.counts[seat] if holdings.hands[seat] is None else 0


def view_as(Game game, int seat):
    """What a seat cannot see of a dealt game: the tiles of each set, and how many of them each seat holds."""
    cdef Hidden view = game.view_as(seat)
    return tuple(view.unseen)[:game.own_sets + 1], tuple(view.counts)[:game.seats]


def tiles_held(Game game):
    """The hands and boneyards, as `hold` takes them."""
    yards = [
        tuple([game.core.yards[yard][i] for i in reversed(range(game.core.yard_sizes[yard]))])
        for yard in range(game.own_sets + 1)
    ]
    return tuple([game.core.hands[seat] for seat in range(game.seats)]), tuple(yards)


def deal(Game game, uint64_t seed):
    """Starts a game, and returns its opening move if it has one."""
    cdef uint64_t rng = mix(seed)
    game.clear()
    cdef Move opening = game.open_game(&rng)
    return None if opening == NO_MOVE else text_of(game, opening)


def redeal(Game game, uint64_t seed):
    cdef uint64_t rng = mix(seed)
    game.redeal(&rng)


def enact(Game game, Move move):
    game.enact(move)


def play_for_record(Game game, Move move):
    """Plays a legal move, and gives it as a record has it, with the tile that it drew."""
    cdef int yard = game.core.mover & game.own_sets, left = game.core.yard_sizes[yard]
    entry = text_of(game, move)
    if left and kind_of(move) in (PLACE, DRAW, SWAP):
        entry += "+" + game.rules.names[game.core.yards[yard][left - 1]]
    game.play(move)
    return entry


def settle(Game game):
    game.settle()


def points(Game game, Move move):
    return game.points(move)


def placeable(Game game, uint64_t tiles):
    return game.placeable(tiles)


def is_over(Game game):
    return game.is_over()


def scores_and_mover(Game game):
    return tuple([game.core.scores[seat] for seat in range(game.seats)]), game.core.mover


def result(Game game):
    cdef int winners = game.winners()
    scores = [game.final_score(seat) for seat in range(game.seats)]
    return scores, [seat for seat in range(game.seats) if winners >> seat & 1]
