"""The table in SVG, layer by layer."""

from collections.abc import Iterator

from hexcore.model import Cell, cell_text
from hexcore.pictures import _pieces as pieces
from hexcore.pictures import palette
from hexcore.pictures._scene import Scene, Tile
from hexcore.pictures.shapes import Box, Grid, Point, circle, element, label, line, polygon


def table_svg(scene: Scene, margin: int) -> tuple[str, Box]:
    cells = scene.cells(margin)
    grid = Grid(bool(scene.squares), (0, 0) if scene.squares else scene.tiles[0].cells[0])
    parts = [part for cell in cells for part in _ground(scene, grid, cell)]
    parts += [pieces.body(grid, tile, _paint(scene, tile)) for tile in scene.tiles]
    parts += [part for cell in cells if cell in scene.tops for part in _top(scene, grid, cell)]
    parts.append(element("g", "".join(_marks(scene, grid)), class_="marks"))
    parts += [  # on top, so that a page gets every click
        polygon(
            grid.corners(cell), class_="cell", data_cell=cell_text(cell), fill=palette.WHITE, fill_opacity=0
        )
        for cell in cells
    ]
    return "".join(parts), Box.round((point for cell in cells for point in grid.corners(cell)), 4)


def _paint(scene: Scene, tile: Tile) -> palette.Paint:
    if scene.squares and tile.cells not in scene.marked:
        return palette.COVER
    return palette.tile_paint(tile.owner, tile.height)


def _ground(scene: Scene, grid: Grid, cell: Cell) -> Iterator[str]:
    fill = palette.WHITE if scene.squares else palette.AREA if cell in scene.scoring.area else palette.EMPTY
    yield polygon(grid.corners(cell), fill=fill, stroke=palette.GRID)
    if cell in scene.tops:
        return
    if scene.squares:
        yield pieces.symbol(grid.centre(cell), scene.squares[cell])
        yield _coordinates(grid.centre(cell) + 19j, cell, 8, palette.FAINT_INK)
    else:
        yield _coordinates(grid.centre(cell), cell, 12, palette.FAINT_INK)


def _top(scene: Scene, grid: Grid, cell: Cell) -> Iterator[str]:
    tile, centre = scene.tops[cell], grid.centre(cell)
    paint = _paint(scene, tile)
    if cell in scene.scoring.counted:
        yield polygon(grid.outline([cell], 4), fill=palette.SCORED)
    if (seat := scene.pawns.get(cell)) is not None:
        yield pieces.token(centre, seat, 15)
        yield pieces.pips(centre, tile.value_on(cell), palette.SEATS[seat].ink, 0.8)
    elif paint is palette.COVER:
        yield pieces.symbol(centre, tile.value_on(cell), paint.ink)
    else:
        yield pieces.face(grid, scene.face, tile, cell, paint.ink)
    if scene.face == "pips":
        yield _coordinates(centre + 17.4j, cell, 6.5, paint.ink)
    if tile.height > 1:
        yield circle(centre - 19.5j, 6.2, fill=palette.INK, stroke=palette.WHITE, stroke_width=0.8)
        yield label(centre - 19.5j, tile.height, 9.5, fill=palette.WHITE, font_weight="bold")


def _coordinates(at: Point, cell: Cell, size: float, ink: str) -> str:
    words = cell_text(cell)
    return label(at, words, size * min(1, 7 / len(words)), fill=ink, class_="coordinates")


def _marks(scene: Scene, grid: Grid) -> Iterator[str]:
    for cells in scene.marked:
        yield polygon(grid.outline(cells), fill="none", stroke=palette.WHITE, stroke_width=7.5)
        yield polygon(grid.outline(cells), fill="none", stroke=palette.MARK, stroke_width=4.5)
    for side in scene.scoring.sides:
        yield circle(sum(map(grid.centre, side)) / 2, 4.5, fill=palette.YELLOW, stroke=palette.INK)
    for corner in scene.scoring.corners:
        at = sum(map(grid.centre, corner.cells)) / 3
        yield circle(at, 9.5, fill=palette.INK, stroke=palette.WHITE, stroke_width=1.5)
        yield label(at, f"+{corner.points}", 10.5, fill=palette.WHITE, font_weight="bold")
    if scene.move and scene.move.kind == "step":
        yield from _arrow(*map(grid.centre, scene.move.cells))
    if scene.move and scene.move.kind == "take":
        yield polygon(grid.outline(scene.move.cells, 2), fill=palette.WHITE, fill_opacity=0.6)
        middle = sum(map(grid.centre, scene.move.cells)) / 2
        for arm in (8 + 8j, 8 - 8j):
            yield line(middle - arm, middle + arm, stroke=palette.MARK, stroke_width=4.5)


def _arrow(start: Point, end: Point) -> Iterator[str]:
    along = (end - start) / abs(end - start)
    tail, tip = start + 14 * along, end - 11 * along
    neck = tip - 14 * along
    half = [(tail, 3), (neck, 3), (neck, 9)]
    left, right = ([point + side * width * along for point, width in half] for side in (1j, -1j))
    yield polygon([*left, tip, *reversed(right)], fill=palette.MARK, stroke=palette.WHITE, stroke_width=1.5)
