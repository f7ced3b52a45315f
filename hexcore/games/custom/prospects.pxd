# What each tile could score now under whatever rules hold, and how many places it has.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from hexcore.games.custom.rules cimport Custom
from hexcore.games.hextad.corners cimport Gains, gains_at
from hexcore.games.hextiles.fitting cimport Fit, Fits, alone, gather, keep_three_matches, outward_directions
from hexcore.games.hextiles.offers cimport Offers, add_offer
from hexcore.games.hextiles.rules cimport FaceWord, along_rim, word_of
from hexcore.games.hextol.areas cimport Closure, close, points_for, scoring_gaps
from hexcore.native.bits cimport Wide, lowest
from hexcore.native.game cimport PLACE, Move, cell_of, direction_of, make_move
from hexcore.native.table cimport ALL_PIPS, Cell, step

cdef enum:
    MOST_ROOM = 4


cdef struct Room:
    Wide faces[MOST_ROOM]   # those with more than so many places. All outwards from one cell count as one


cdef inline void survey_rim(Custom game, uint64_t tiles, Offers* offers, Room* room) noexcept nogil:
    """Adds the offers to some tiles, and fills in their room."""
    cdef Wide faces = game.faces_of(tiles)
    cdef Fits fits
    cdef int word
    memset(room, 0, sizeof(Room))
    for word in range(game.faces.word_count):
        gather(game, word, word_of(faces, word), &fits)
        count_room(game, word, &fits, room)
        weigh_fits(game, word, &fits, tiles, offers)


cdef inline void survey_round(Custom game, Move move, uint64_t tiles, Offers* offers) noexcept nogil:
    """Adds the offers with a half beside a tile that has just been laid."""
    cdef Wide hand = game.faces_of(tiles)
    cdef const FaceWord* faces
    cdef uint64_t starts, found
    cdef Fits fits
    cdef Cell* cell
    cdef int word, i, at, direction
    for word in range(game.faces.word_count):
        faces, fits.inner_count, fits.outer_count = &game.faces.words[word], 0, 0
        for i in range(8):
            at = cell_of(move) + game.table.rings[direction_of(move)].offsets[i]
            cell = &game.table.cells[at]
            starts = word_of(hand, word) & faces.firsts[cell.refused]
            if not starts:
                continue
            for direction in range(6):
                found = starts & along_rim(cell, faces, direction, game.checks_corners)
                fits.inner[fits.inner_count] = Fit(found, make_move(PLACE, 0, direction, at))
                fits.inner_count += found != 0
            found = starts & alone(cell, faces, ALL_PIPS if game.needs_two_matches else 0)
            fits.outer[fits.outer_count] = Fit(found, make_move(PLACE, 0, 0, at))
            fits.outer_count += found != 0
        if game.needs_three_matches:
            keep_three_matches(game, faces, &fits)
        weigh_fits(game, word, &fits, tiles, offers)


cdef inline int room_of(Custom game, const Room* room, int tile) noexcept nogil:
    """From 0 to MOST_ROOM: its places, turned either way."""
    cdef int i, places = 0
    cdef Wide faces
    for i in range(MOST_ROOM):
        faces = room.faces[i] & game.faces.of_tile[tile]
        places += (faces != 0) + (faces & (faces - 1) != 0)
    return min(places, MOST_ROOM)


cdef inline void count_room(Custom game, int word, const Fits* fits, Room* room) noexcept nogil:
    cdef uint64_t[MOST_ROOM] more = [0, 0, 0, 0]
    cdef uint64_t faces
    cdef int i, places
    cdef Fit fit
    for i in range(fits.inner_count + fits.outer_count):
        if i < fits.inner_count:
            faces = fits.inner[i].faces
        else:
            fit = fits.outer[i - fits.inner_count]
            faces = fit.faces if outward_directions(game.table, cell_of(fit.place)) else 0
        for places in range(MOST_ROOM - 1, 0, -1):
            more[places] |= more[places - 1] & faces
        more[0] |= faces
    for places in range(MOST_ROOM):
        room.faces[places] |= <Wide>more[places] << 64 * word


cdef inline Gains gains_on(Custom game, const Cell* cell) noexcept nogil:
    """From the corners and sides of one cell."""
    cdef Gains gains
    cdef int direction
    gains.all = gains_at(&game.corners, cell).all if game.scores_sums else 0
    if game.scores_sides:
        for direction in range(6):
            gains.all += game.sides[cell[step(direction)].shown].all
    return gains


cdef inline void weigh_fits(
    Custom game, int word, const Fits* fits, uint64_t tiles, Offers* offers
) noexcept nogil:
    cdef int[10] singles = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]  # for each value: its best points << 16 | cell
    cdef int i, face, best
    if not (game.scores_sides or game.scores_sums or game.scores_areas):
        return
    for i in range(fits.inner_count):
        weigh_place(game, word, fits.inner[i].faces, fits.inner[i].place, offers)
    for i in range(fits.outer_count):
        weigh_outwards(game, word, fits.outer[i], singles, offers)
    while tiles:
        face = game.faces.ways[lowest(tiles)][0]
        best = max(singles[game.faces.first[face]], singles[game.faces.second[face]])
        if best >> 16:
            add_offer(offers, lowest(tiles), best >> 16, best & 0xFFFF, best & 0xFFFF)
        tiles &= tiles - 1


cdef inline void weigh_outwards(Custom game, int word, Fit fit, int* singles, Offers* offers) noexcept nogil:
    """Unless the tile borders an area, only its first half scores, whichever way it points."""
    cdef int value, at = cell_of(fit.place), directions = outward_directions(game.table, at)
    cdef Cell* cell = &game.table.cells[at]
    if not directions:
        return
    if game.scores_areas and scoring_gaps(game.table, at, lowest(directions)):
        while directions:
            weigh_place(game, word, fit.faces, make_move(PLACE, 0, lowest(directions), at), offers)
            directions &= directions - 1
        return
    cdef Gains gains = gains_on(game, cell)
    cdef int values = ~cell.refused & (cell.note if game.needs_two_matches else ALL_PIPS) & ALL_PIPS
    while values and gains.all:
        value = lowest(values)
        values &= values - 1
        singles[value] = max(singles[value], gains.of[value] << 16 | at)


cdef inline void weigh_place(
    Custom game, int word, uint64_t faces, Move place, Offers* offers
) noexcept nogil:
    cdef int at = cell_of(place), direction = direction_of(place), face, points
    cdef int gaps = scoring_gaps(game.table, at, direction) if game.scores_areas else 0
    if not (gaps or game.scores_sides or game.scores_sums):
        return
    cdef Closure closure = close(game.table, at, direction, gaps, False) if gaps else Closure(0, 0, 0)
    cdef const int* steps = game.table.steps + direction
    cdef Cell* cell = &game.table.cells[at]
    cdef Gains first = gains_on(game, cell), second = gains_on(game, cell + steps[0])
    cdef int left = cell[steps[1]].shown, right = cell[steps[5]].shown
    while faces:
        face = 64 * word + lowest(faces)
        faces &= faces - 1
        points = first.of[game.faces.first[face]] + second.of[game.faces.second[face]]
        points += game.corners.across[left][face] + game.corners.across[right][face]
        points += points_for(game, &closure, face)
        if points:
            add_offer(offers, game.tile_of_face[face], points, at, at + steps[0])
