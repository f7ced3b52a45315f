from tests.reference.heptalion import Heptalion
from tests.reference.hexomino import Hexomino
from tests.reference.hextiles import Custom, Hextad, Hextend, Hextol, HextVI
from tests.reference.hextup import Hextup
from tests.reference.hextwar import Hextwar1, Hextwar2

READINGS = {
    game.__name__.lower(): game
    for game in (Hextol, Hextad, Hextend, HextVI, Hextup, Hextwar1, Hextwar2, Hexomino, Heptalion)
} | {"hextiles": Custom}


def reading_of(fields):
    return READINGS[fields["game"]](fields)
