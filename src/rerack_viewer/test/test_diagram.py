from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

from rerack_viewer.diagram import draw_svg

SHAPE = (
    (0, "sequence", "Mission"),
    (1, "selector", "Fetch"),
    (2, "check", "Holding?"),
    (2, "skill", "Pick"),
    (1, "skill", "Place"),
)


def texts(svg):
    nodes = (each for each in ElementTree.fromstring(svg).iter() if each.get("class") == "node")
    return {node.get("id"): node.find("{*}text") for node in nodes}


def test_children_stand_below_their_parent_in_the_order_that_they_run():
    rows = texts(draw_svg(SHAPE))
    x, y = ([float(rows[f"row-{number}"].get(axis)) for number in range(5)] for axis in "xy")
    assert y[0] < y[1] == y[4] < y[2] == y[3]
    assert (x[1] < x[4], x[2] < x[3]) == (True, True)


def test_a_folded_row_says_how_many_it_hides():
    rows = texts(draw_svg(SHAPE, frozenset({1, 4, 99})))
    assert {row: text.text for row, text in rows.items()} == {
        "row-0": "→ Mission",
        "row-1": "? Fetch +2",
        "row-4": "Place",
    }


@settings(max_examples=30)
@given(st.text("<>&;\"\\Nnl#/amp{}|é'", min_size=1, max_size=30))
@example('<script>alert("x")</script>')
@example("&lt;b&gt; \\N \\")
def test_a_name_stays_text(name):
    assert texts(draw_svg(((0, "skill", name),)))["row-0"].text == name
