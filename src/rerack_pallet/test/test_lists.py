import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.errors import InputError
from rerack_pallet.lists.from_bed_bpp import read_bed_bpp
from rerack_pallet.lists.from_csv import read_csv
from rerack_pallet.pallets import pallet_size
from rerack_pallet.rules import Box

ITEM = {"length/mm": 3, "width/mm": 2, "height/mm": 1, "weight/kg": 4}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "boxes"

    def save(text):
        path.write_bytes(text.encode())
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        "length,width,height\n1.5,2,3\n1.5,2,3",
        "no,length,width,height\n-,(mm),mm,mm\n1,1.5,2,3\n2,1.5,2,3\nTotal,3,4,6",
        "brand,length,width,height\nOther,1.5,2,3\nOther,1.5,2,3\nSum:,,,",
        "\ufeffMonday\r\n\r\nHeight (mm);LENGTH [mm];Width;Qty;;\r\n3;1,5;2;2;;\r\n;;;;;\r\n",
        "L\tW\tH\tweight\torder\n1.5\t2\t3\t\t\n\n1.50\t2.0\t3\t\t\n",
        'length,width,height,quantity\n"1,5",2,3,2\n7,7,7,0\n',
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(saved, text):
    (order,) = read_csv(saved(text)).orders
    assert order.boxes == [Box(1.5, 2, 3)] * 2


def test_a_box_may_be_called_total(saved):
    (order,) = read_csv(saved("name,l,w,h\nMilk,1,2,3\nTotal,4,5,6")).orders
    assert [box.name for box in order.boxes] == ["Milk", "Total"]


def test_the_optional_columns(saved):
    listed = read_csv(
        saved(
            "Order No.,SKU,Length (cm),Width,Height,Weight (g),Max load (kg),This side up,Colour\n"
            "007,eggs,3,2,1,500,2,Yes,white\nb,tins,3,2,1,900,,,grey\n007,,1,1,1,5,0,FALSE,\n"
        )
    )
    assert [(order.name, order.boxes) for order in listed.orders] == [
        ("007", [Box(3, 2, 1, 500, 2000, True, "eggs"), Box(1, 1, 1, 5, 0)]),
        ("b", [Box(3, 2, 1, 900, math.inf, False, "tins")]),
    ]
    assert (listed.unit, listed.ignored) == ("cm", ("colour",))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("length,width\n1,2", "line 1: no column is headed height"),
        ("l (mm),w (cm),h\n1,2,3", "line 1: the sides are in different units"),
        ("l,length,w,h\n1,1,2,3", "line 1: two columns give length"),
        ("l,w,h\n1,2,3\n1,0,3", "line 3: width is 0"),
        ("l,w,h\n-1,2,3", "line 2: length is -1"),
        ("l,w,h\n1,2,nan", "line 2: height is 'nan'"),
        ("l,w,h\n1,2,1e300", "line 2: height is 1e.300"),
        ("l,w,h\n1,2", "line 2: height is empty"),
        ("l;w;h\n1.200;2;3", "line 2: '1.200' is ambiguous"),
        ("l,w,h,weight\n1,2,3,4\n1,2,3,", "line 3: weight is empty"),
        ("l,w,h,load limit\n1,2,3,4", "line 2: a load limit needs weights"),
        ("l,w,h,qty\n1,2,3,1.5", "line 2: quantity is 1.5"),
        ("l,w,h,qty\n1,2,3,1e12", "line 2: past the limit of 5,000"),
        ("order,l,w,h\na,1,2,3\n,1,2,3", "line 3: order is empty"),
        ("l,w,h,upright\n1,2,3,maybe", "line 2: this side up is 'maybe'"),
        ("order,l,w,h,qty\n" + "".join(f"{k},1,1,1,5000\n" for k in range(101)), "line 102: past"),
    ],
)
def test_a_bad_list_is_refused_by_its_row(saved, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_csv(saved(text))


@given(st.text('0123456789,;.-e"\n x', max_size=30))
def test_any_rows_give_boxes_or_a_complaint(saved, rows):
    try:
        orders = read_csv(saved("l,w,h,qty\n1,1,1,1\n" + rows)).orders
    except InputError:
        return
    assert all(0 < side < math.inf for box in orders[0].boxes for side in box.size)


def test_bed_bpp_items_go_by_their_sequence(saved):
    items = {"10": {**ITEM, "article": "late"}, "9": {**ITEM, "article": "early"}}
    text = json.dumps({"a": {"item_sequence": items, "properties": {"target": "euro-pallet"}}})
    (order,) = read_bed_bpp(saved(text)).orders
    assert order.boxes == [Box(3, 2, 1, 4, name="early"), Box(3, 2, 1, 4, name="late")]
    assert pallet_size(order.pallet) == (1200, 800, 2000)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ([], "holds no orders"),
        ({"a": 1}, r"\(order 'a'\): has no items"),
        ({"a": {"item_sequence": {"1": {**ITEM, "width/mm": 0}}}}, r"item '1'\): width is 0"),
        ({"a": {"item_sequence": {"1": {**ITEM, "width/mm": True}}}}, "width/mm is True"),
        ({"a": {"item_sequence": {"1": {"length/mm": 1}}}}, "width/mm is missing"),
    ],
)
def test_bad_bed_bpp_is_refused_by_its_item(saved, fields, complaint):
    with pytest.raises(InputError, match=complaint):
        read_bed_bpp(saved(json.dumps(fields)))


@pytest.mark.parametrize(
    ("arguments", "size"),
    [
        (["48x40"], (1219.2, 1016, 2000)),
        (["48 x 40 inch", "in", 60], (48, 40, 60)),
        (["Euro", "cm"], (120, 80, 200)),
        (["48X40x72.5"], (48, 40, 72.5)),
    ],
)
def test_pallets(arguments, size):
    assert pallet_size(*arguments) == size


@pytest.mark.parametrize("text", ["10x10", "10x0x10", "1x1xnan", "crate"])
def test_a_bad_pallet_is_refused(text):
    with pytest.raises(InputError, match=text):
        pallet_size(text)
