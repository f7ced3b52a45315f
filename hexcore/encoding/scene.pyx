"""Fills in a scene: from a position, or move by move beside a native game."""

from libc.string cimport memcpy, memset

from hexcore.native.bits cimport count
from hexcore.native.game cimport PAWN, PLACE, STEP, TAKE, Hidden, face_of, kind_of

from hexcore.model import KINDS, mask_of


cdef int load_scene(Scene* scene, object position) except -1:
    """With all the hands that the position lists."""
    rules, layout, holdings = position[:3]
    cdef Spelling spelling
    cdef int i, seat, tiles = len(rules.tiles)
    memset(scene, 0, sizeof(Scene))
    scene.row_count, scene.mover, scene.out = tiles * rules.set_count, layout.to_move, mask_of(layout.out)
    scene.due = KINDS.index(rules.kind_due(layout) or "place")
    for laid, owner in zip(layout.board, layout.owners or [0] * len(layout.board)):
        spelling.value_count, spelling.cell_count = len(laid.values), len(laid.cells)
        for i in range(spelling.value_count):
            spelling.values[i] = laid.values[i]
        for i in range(spelling.cell_count):
            spelling.cells[i] = laid.cells[i]
        lay(scene, owner * tiles + rules.tile_number(laid.values), &spelling)
    for seat, cells in enumerate(layout.pawns):
        for cell in cells:
            spelling.cells[0] = cell
            pawn_on(scene, spelling.cells[0])[0] = seat + 1
    for seat in range(rules.seats):
        scene.hands[seat], scene.counts[seat] = holdings.hands[seat] or 0, holdings.counts[seat]
        scene.scores[seat] = layout.scores[seat]
    for i in range(rules.set_count):
        scene.unseen[i] = holdings.unseen[i] | mask_of(holdings.yards[i] or ())
        scene.yard_sizes[i] = holdings.yard_sizes[i]
    return 0


cdef void follow(Scene* scene, Game game, Move move, int seat) noexcept nogil:
    """Changes the rows for a legal move that a seat is about to play."""
    cdef Spelling spelling
    cdef int kind = kind_of(move)
    spell(game, move, &spelling)
    if kind == PLACE:
        lay(scene, (seat & game.own_sets) * game.tile_count + game.tile_of_face[face_of(move)], &spelling)
    elif kind == TAKE:
        memset(&scene.rows[top_half(scene, spelling.cells[0]) >> 1], 0, sizeof(Row))
    elif kind == PAWN or kind == STEP:
        pawn_on(scene, spelling.cells[0])[0] = 0
        pawn_on(scene, spelling.cells[spelling.cell_count - 1])[0] = seat + 1


cdef void look(Scene* scene, Game game) noexcept nogil:
    """Sets the hands and the numbers to what the game's mover sees."""
    cdef Hidden view = game.view_as(game.core.mover)
    cdef int seat, yard
    scene.mover, scene.out = game.core.mover, game.core.out
    for yard in range(game.own_sets + 1):
        scene.unseen[yard], scene.yard_sizes[yard] = view.unseen[yard], game.core.yard_sizes[yard]
    for seat in range(game.seats):
        scene.hands[seat] = 0 if view.counts[seat] else game.core.hands[seat]
        scene.counts[seat], scene.scores[seat] = count(game.core.hands[seat]), game.core.scores[seat]


cdef void lay(Scene* scene, int number, const Spelling* spelling) noexcept nogil:
    cdef Row* row = &scene.rows[number]
    cdef int i, below = top_half(scene, spelling.cells[0])
    row.height = 1 + (scene.rows[below >> 1].height if below >= 0 else 0)
    for i in range(spelling.value_count):
        row.values[i] = spelling.values[i]
    for i in range(2):  # a tile with one cell has it twice
        memcpy(row.cells[i], spelling.cells[i % spelling.cell_count], sizeof(row.cells[i]))


cdef int top_half(const Scene* scene, const int* cell) noexcept nogil:
    """Twice the row of the top tile on a cell, and 1 more for its second half. -1 if the cell is empty."""
    cdef const Row* row
    cdef int number, half, found = -1, height = 0
    for number in range(scene.row_count):
        row = &scene.rows[number]
        for half in range(2):
            if (row.cells[half][0] == cell[0]) & (row.cells[half][1] == cell[1]) & (row.height > height):
                found, height = 2 * number + half, row.height
    return found


cdef inline int8_t* pawn_on(Scene* scene, const int* laid_cell) noexcept nogil:
    cdef int half = top_half(scene, laid_cell)
    return &scene.rows[half >> 1].pawns[half & 1]
