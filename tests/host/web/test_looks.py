"""Every state of both pages fits, can be read, and meets WCAG AA as far as axe can tell."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from host.display.board import Caption
from tests.host.web import gallery
from tests.host.web.devices import LAPTOP, PHONE, TELEVISION

WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
OVERFLOWING = """([selector, downwards]) => [...document.querySelectorAll(selector)]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 || (downwards && box.scrollHeight > box.clientHeight + 1))
    .map((box) => box.id || box.tagName)"""
SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, select, summary, a")]
    .filter((target) => target.checkVisibility())
    .filter((target) => target.offsetHeight < 44 || target.offsetWidth < 40)
    .map((target) => target.outerHTML)"""
LEGIBILITY = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
LEAST_SHARE_OF_HEIGHT = 1 / 39
"""For text on the table screen: 20 pixels of 768, and 28 of 1080."""
# axe cannot judge text on a gradient, so it is given the gradient's lightest colour.
LIGHTEST_BACKDROP = "document.body.style.background = '#452497'"


def violations(device):
    device.page.evaluate(LIGHTEST_BACKDROP)
    found = Axe().run(device.page, options=WCAG_AA).response["violations"]
    return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]


def illegible(screen, least_share=LEAST_SHARE_OF_HEIGHT):
    screen.page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    least = screen.page.viewport_size["height"] * least_share
    return screen.page.evaluate(LEGIBILITY, {"within": "#table", "leastPixels": least})


def tour(table, device, states=gallery.STATES):
    """Sets each state, and yields once the page has drawn it."""
    for state in states:
        state(table)
        table.board.update(title=state.__name__)
        expect(device["#title, #me p.quiet"]).to_contain_text(state.__name__)
        yield state.__name__


@pytest.mark.parametrize(
    ("names", "size"),
    [(gallery.LONG_NAMED, LAPTOP), (gallery.LONG_NAMED[5:] + gallery.LONG_NAMED[:5], TELEVISION)],
)
def test_the_table_screen(new_table, visit, names, size):
    table = new_table(names).open()
    screen = visit(table.web.open_screen(), size)
    for state in tour(table, screen):
        boxes = "html, #stage > section, #captions, #hint, #players, .player, #footnote"
        assert screen.page.evaluate(OVERFLOWING, [boxes, True]) == [], state
        assert illegible(screen) == [], state
        assert screen["#footnote"].text_content() == table.board.scene.footnote
    for _ in tour(table, screen, [gallery.longest_result]):
        assert illegible(screen, LEAST_SHARE_OF_HEIGHT * 0.7) == []


def test_names_are_whole_beside_a_countdown_at_a_small_table(new_table, visit):
    table = new_table().open()
    screen = visit(table.web.open_screen(), TELEVISION)
    for names in (("Matthew", "Amanda"), ("Amanda", "Jennifer"), ("Jennifer", *gallery.LONG_NAMED[:6])):
        table.roster.seat({name: name for name in names})
        gallery.recalling(table)
        expect(screen["#star h2"]).to_have_text(names[0])
        assert illegible(screen) == []


def test_the_table_screen_meets_wcag(new_table, visit):
    table = new_table(gallery.COSY).open()
    screen = visit(table.web.open_screen(), LAPTOP)
    for state in tour(table, screen, gallery.UNLIKE_STATES):
        assert violations(screen) == [], state


def test_the_check_of_legibility_sees_each_fault(new_table, visit):
    table = new_table(gallery.COSY).open()
    screen = visit(table.web.open_screen(), LAPTOP)
    next(tour(table, screen, [gallery.bidding]))
    for style, problem in {
        "width: 1em; overflow-wrap: anywhere": "split: Ann",
        "width: 1em": "cut: Ann",
        "font-size: 12px": "small: Ann at 12.0 px",
        "margin-bottom: -0.8em": "overlap: Ann and remembers",
    }.items():
        screen["#star h2"].evaluate("(name, style) => (name.style.cssText = style)", style)
        assert problem in illegible(screen)


@pytest.mark.parametrize(("names", "size"), [(gallery.COSY, PHONE), (gallery.CROWDED, {"width": 320, "height": 568})])
def test_a_phone(new_table, visit, names, size):
    def inspect(state):
        assert phone.page.evaluate(OVERFLOWING, ["html, #pages, #content, #dock, dialog", False]) == [], state
        for part in ("#scores", "#last-list"):
            assert phone.page.evaluate(LEGIBILITY, {"within": part, "leastPixels": 12}) == [], state
        if size == PHONE:
            assert phone.page.evaluate(SMALL_TARGETS) == [], state
            assert violations(phone) == [], state

    table = new_table(names).open()
    table.roster.open = True
    table.phone("Bob")
    phone = visit(f"http://{table.host}/#AAAAAA", size)
    phone.shows("not this game's code")
    inspect("door")
    phone["#code"].fill(table.code)
    phone["#code"].press("Enter")
    phone.shows("Who are you?")
    inspect("choosing")
    phone.sit(names[0]).button("Captions").click()
    for state in tour(table, phone, gallery.UNLIKE_STATES):
        inspect(state)
    phone.button("Game master").click()
    inspect("menu")


def test_the_screen_shows_the_state_of_play(new_table, visit):
    table = new_table(gallery.COSY).open()
    screen = visit(f"http://{table.host}/tv", LAPTOP)
    screen["#code"].fill(table.code)
    screen["#code"].press("Enter")
    expect(screen["#welcome .code"]).to_have_text(table.code)
    assert screen["#welcome .qr"].evaluate("(image) => image.decode().then(() => image.clientWidth)") > 300
    gallery.recalling(table)
    expect(screen["#countdown .seconds"]).to_have_text("38")
    assert (screen[".light"].count(), screen[".light.lit"].count()) == (7, 4)
    expect(screen[".player.has-turn .name"]).to_have_text("Ann")
    gallery.asking(table)
    expect(screen["#star .struck"]).to_have_count(2)
    screen.shows("ball", "#known")
    gallery.finale(table)
    screen.shows("one short of 15", ".awards")
    screen.shows("Wins tonight: Bob 2", ".tonight")
    expect(screen[".chart .line"]).to_have_count(5)
    assert screen[".plot tr"].nth(1).locator("th, td").all_text_contents() == ["Bob", "20", "40", "61"]


def test_captions_keep_step_with_the_voice_until_it_is_interrupted(table, visit):
    screen = visit(table.web.open_screen(), LAPTOP)
    screen.shows("Grab a seat!")
    for caption in (Caption("host", "All five!"), Caption("host", "Plus 25.", 0.3), Caption("host", "Bob?", 600)):
        table.board.caption(caption)
    table.board.update(title="All sent")
    screen.shows("All sent")
    screen.shows("Plus 25.", "#captions")
    assert "Bob?" not in screen["#captions"].text_content()
    table.board.caption(Caption("table", "six"))
    expect(screen["#captions"]).to_contain_text("Bob?Heard: “six”")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_respected(new_table, visit, motion, moves):
    table = new_table(gallery.COSY).open()
    gallery.finale(table)
    screen = visit(table.web.open_screen(), LAPTOP, motion)
    screen.shows("Bob wins!")
    animated = "[...document.querySelectorAll('*')].some((each) => getComputedStyle(each).animationName !== 'none')"
    assert screen.page.evaluate(animated) is moves
