from hexcore.model import Cell

def sites() -> list[tuple[Cell, Cell]]: ...

class Numbering:
    count: int
