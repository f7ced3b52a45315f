from html.parser import HTMLParser

from search.tournament._outcome import Outcome
from tests.search.tournament.helpers import plan_of, played, reported


class Page(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(report.as_html())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, text):
        self.texts.append(text)


def test_names_and_reasons_stay_text():
    def page(name):
        outcomes = [Outcome([0, 0], [1], (0, name)), Outcome([1, 0], [0])]
        return Page(reported(plan_of("hextol", [f"random:label={name}", "greedy"]), outcomes))

    for name in ["<script>alert(1)</script>", '"><img src=x onerror=a()>', "</title></svg>&lt;<!--"]:
        assert page(name).tags == page("plain").tags
        assert page(name).texts.count(name) == page("plain").texts.count("plain") >= 4


def test_the_page_stands_alone_with_a_crosstable_and_a_plot():
    report = played(plan_of("hextol", ["random", "greedy", "lookahead"], 3))[1]
    page, pairing = Page(report), report.pairings[0]
    assert [tag for tag, _ in page.tags].count("circle") == 3
    assert f"{pairing.score:.1%} ({pairing.wins}-{pairing.ties}-{pairing.losses})" in page.texts
    assert f"{1 - pairing.score:.1%} ({pairing.losses}-{pairing.ties}-{pairing.wins})" in page.texts
    assert not any(tag == "script" or {"src", "href"} & set(names) for tag, names in page.tags)
