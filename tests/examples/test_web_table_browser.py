"""The web table's page, in Chromium. Set SCREENSHOTS to a folder to get a picture of each page."""

import json
import os
import random
import re
import shutil
import time

import pytest
import test_web_table
from support import EVERY_EDITION, ROOT
from test_web_table import hear, move, picture, table_at, user_of

import uno_rules as uno
from uno_rules.effects import Note

pytestmark = pytest.mark.browser
server, knocking = test_web_table.server, test_web_table.knocking

PHONE, DESKTOP = {"width": 390, "height": 720}, {"width": 1280, "height": 760}
SMALL = [{"width": 375, "height": 553}, {"width": 844, "height": 340}]
SETTLED = 650  # milliseconds after which the page takes a second tap for a new one
PLAYABLE = "#hand [aria-disabled=false]"

#: The elements of a selector that are cut off, or under something else.
OUT_OF_SIGHT = """all => all.filter(one => {
    const box = one.getBoundingClientRect(), x = box.left + box.width / 2, y = box.top + box.height / 2;
    const points = [[x, box.top + 3], [x, box.bottom - 3], [box.left + 3, y], [box.right - 3, y]];
    return !points.every(point => one.contains(document.elementFromPoint(...point)));
}).map(one => one.outerHTML.slice(0, 200))"""

#: The labels that are cut, and those that read alike. Two equal cards rightly do.
BAD_LABELS = """() => {
    const all = [...document.querySelectorAll("#game button:not(#hand *, .seat, .pile, .pictured), #game .name")];
    const shown = all.filter(one => one.checkVisibility({visibilityProperty: true}));
    const texts = shown.map(one => one.innerText);
    const isCut = one => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 3;
    return texts.filter((text, index) => texts.indexOf(text) < index || isCut(shown[index]));
}"""


def expect(locator):
    from playwright import sync_api

    sync_api.expect.set_options(timeout=20_000)
    return sync_api.expect(locator)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, server, request):
    """Opens a new browser: at the table "t" as that person, or with no name at the front page."""
    pages, errors = [], []

    def visit(name=None, size=PHONE, locale="en-GB", prepare=None, **context):
        page = browser.new_context(viewport=size, locale=locale, has_touch=size is not DESKTOP, **context).new_page()
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        if prepare:
            prepare(page)
        if name:
            page.add_init_script(f"localStorage.setItem('uno-rules:t', '{name}')")
        page.goto(f"{server.url}/t/t" if name else server.url)
        expect(page.locator("#game" if name else "#create")).to_be_visible()
        return page

    yield visit
    for number, page in enumerate(pages):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{request.node.name}-{number}.png")
        page.context.close()
    assert errors == []


def card(page, face):
    return page.locator(f'#hand [data-card="{face}"]').first


def control(page, key):
    return page.locator(f"#moves [data-key={key}]")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def at_tick(page, tick):
    expect(page.locator("#game")).to_have_attribute("data-tick", str(tick))


def stays_at_tick(page, tick):
    at_tick(page, tick)
    page.wait_for_timeout(SETTLED)
    assert page.get_attribute("#game", "data-tick") == str(tick)
    assert page.locator("#notice").is_hidden()


def assert_in_sight(page, *selectors):
    for selector in selectors:
        assert page.locator(selector).count()
        assert page.locator(selector).evaluate_all(OUT_OF_SIGHT) == []


def test_two_people_play_a_round_across_a_restart(server, visit):
    server.spawn()
    name = "<script>window.hit=1</script><img src=x>"
    pages = ann, bob = visit(size=DESKTOP), visit()
    ann.fill("#create [name=player]", "Ann")
    ann.click("#create button")
    expect(ann.locator("#waiting .name").first).to_have_text("Ann (you)")
    bob.goto(ann.input_value("#link"))
    bob.fill("#join [name=player]", name)
    bob.click("#join button")
    expect(bob.locator("#waiting .name")).to_have_text(["Ann", "<script>wi…rc=x> (you)"])
    ann.click("#start")
    at_tick(bob, 0)
    ann.click("#seats .seat")
    assert name in ann.text_content("#log") and name in ann.inner_text("#tip")
    assert (ann.evaluate("window.hit"), ann.locator("main img, main script").count()) == (None, 0)
    assert bob.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    def hands():
        return [page.locator("#hand .card").evaluate_all("all => all.map(one => one.ariaLabel)") for page in pages]

    before = hands()
    server.kill()
    expect(ann.locator("#notice")).to_contain_text("Reconnecting")
    server.spawn()
    bob.reload()
    expect(ann.locator("#notice")).to_be_hidden()
    at_tick(bob, 0)
    assert hands() == before
    for page in pages:
        page.evaluate(PLAY_BY_ITSELF)
    ann.wait_for_function("() => window.phases.has('round_over') || game.dataset.tick > 40")


#: Presses controls at random, and notes the phases that it has seen.
PLAY_BY_ITSELF = """() => {
    window.phases = new Set();
    setInterval(() => {
        phases.add(game.dataset.phase);
        if (game.dataset.phase === "game_over") return;
        const places = ["#choices button, .pickable", "#hand [aria-disabled=false]", "#moves [aria-disabled=false]"];
        const all = places.map(place => document.querySelectorAll(place)).find(found => found.length) ?? [];
        all[Math.floor(Math.random() * all.length)]?.click();
    }, 30);
}"""


@pytest.mark.parametrize(
    "rules",
    [
        "pocket_pizza same_number",
        "classic defense_pack swap_pack teams jump_in",
        "classic reverse_pack stack_pack seven_zero open_hands play_on",
        "flip stacking",
        "no_mercy",
        "all_wild",
        "attack strict_uno early_uno",
    ],
)
def test_every_edition_and_pack_can_be_chosen_and_played(server, visit, rules):
    variant, *house_rules = rules.split()
    server.start(bot_seconds=0.01)
    page = visit()
    page.fill("#create [name=player]", "Ann")
    page.select_option("[name=variant]", variant)
    page.click("#create button")
    page.click("#house-rules summary")
    for rule in house_rules:
        before = page.inner_text("#rules")
        page.check(f'[data-box="house_rule {rule}"]')
        expect(page.locator("#rules")).not_to_have_text(before)
    page.click("#start")
    page.evaluate(PLAY_BY_ITSELF)
    page.wait_for_function("() => game.dataset.tick > 20 || game.dataset.phase === 'game_over'")
    assert "_" not in page.inner_text("body")


@pytest.mark.parametrize("target", ["draw", "card", "colour"])
def test_a_double_tap_makes_one_move(server, visit, target):
    # With two players a Skip gives another turn, so a second tap would find something to play.
    hand = "red skip, red skip, red 7, red 8, wild, wild"
    server.lay([hand, "blue 1, blue 2"], "red 5", draw="red 9", variant="classic")
    server.start()
    page = visit("Ann")
    if target == "colour":
        card(page, "wild").tap()
    targets = {"draw": control(page, "draw"), "card": card(page, "red skip"), "colour": page.locator("#choices .chip")}
    point = centre(targets[target].first)
    kept = "#moves button, #hand button" if target == "card" else "#moves button"
    places = [one.bounding_box()["x"] for one in page.locator(kept).all()]
    page.touchscreen.tap(*point)
    at_tick(page, 1)  # the worst moment: the page has been redrawn
    page.touchscreen.tap(*point)
    stays_at_tick(page, 1)
    assert [one.bounding_box()["x"] for one in page.locator(kept).all()] == places


@pytest.mark.parametrize("house_rules", [[], ["strict_uno"]])
def test_a_tap_on_catch_just_after_the_call_does_nothing(server, visit, house_rules):
    server.lay(["red 1, red 2", "red 3, red 4"], "red 5", house_rules=house_rules)
    server.start()
    page, ann = visit("Bob"), server.watch("t", "Ann")
    seen = move(ann, hear(ann), card={"card": "red 1"})
    expect(control(page, "catch")).to_have_text("Catch Ann")
    # The page itself taps, so that a slow machine can't make it late.
    tap_after_redraw = """([x, y]) => new MutationObserver(() => {
        const tap = new MouseEvent("click", {bubbles: true, detail: 1, clientX: x, clientY: y});
        document.elementFromPoint(x, y).dispatchEvent(tap);
    }).observe(game, {attributeFilter: ["data-tick"]})"""
    page.evaluate(tap_after_redraw, centre(control(page, "catch")))
    move(ann, seen, type="CallUno")
    stays_at_tick(page, 2)


def test_the_keyboard_keeps_its_focus_goes_to_the_colours_and_cancels(server, visit):
    server.lay(["red 1, red 2, wild", "blue 1, blue 2"], "red 5")
    server.start()
    page = visit("Ann", DESKTOP)
    wild, colours = card(page, "wild"), page.locator("#choices .chip")
    wild.focus()
    server.post("/t/seats", name="Cy")  # which redraws the page
    at_tick(page, 1)
    expect(wild).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")  # a second one names no colour
    expect(colours).to_have_count(4)
    expect(page.locator("#choices")).to_be_focused()
    page.keyboard.press("Escape")
    expect(colours).to_have_count(0)
    expect(wild).to_be_focused()
    page.wait_for_timeout(SETTLED)
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    server.post("/t/seats", name="Di")
    at_tick(page, 2)
    expect(colours.nth(1)).to_be_focused()
    colour = colours.nth(1).inner_text()
    page.keyboard.press("Enter")
    expect(page.locator("#color")).to_have_text(colour)
    expect(page.locator("#top")).to_have_attribute("data-face", "wild")
    expect(page.locator("#hand [data-card]")).to_have_count(2)
    expect(page.locator("#hand .gap")).to_have_count(0)
    expect(page.locator("#hand")).to_be_focused()


@pytest.mark.parametrize(
    ("variant", "players", "cards", "locale"),
    [("classic", 6, 7, "de"), ("flip", 3, 7, "en"), ("no_mercy", 6, 24, "en"), ("flip", 10, 24, "fr")],
)
@pytest.mark.parametrize("size", SMALL, ids=["upright", "sideways"])
def test_a_phone_shows_the_hand_the_top_card_and_the_prompt(server, visit, size, variant, players, cards, locale):
    deck = uno.make_rules(variant).deck
    wild = next(one for one in deck if one.color is None)
    top, *rest = [one for start in range(5) for one in deck[start::5] if one.color]
    hands = [[wild, *rest[: cards - 1]]] + [rest[30 + 7 * seat : 37 + 7 * seat] for seat in range(players - 1)]
    server.lay(hands, top, variant=variant)
    server.start()
    page = visit("Ann", size, locale)
    expect(page.locator("#hand .card")).to_have_count(cards)
    always = ["#hand button", "#top", "#question", "#moves button", "#leave", "#goal"]
    assert_in_sight(page, *always, "#game .seat")
    card(page, wild.face).tap()
    assert_in_sight(page, *always, "#choices button")


@pytest.mark.parametrize("size", SMALL, ids=["upright", "sideways"])
def test_a_challenges_verdict_and_the_shown_hand_stay_a_while_and_cover_nothing(server, visit, size):
    hands = ["wild_draw_four, red 1, blue 2, green 3", "blue 1, blue 3", "green 1, green 2"]
    server.lay(hands, "red 5", variant="classic")
    server.start()
    page, ann = visit("Bob", size, prepare=lambda page: page.clock.install()), server.watch("t", "Ann")
    seen = hear(ann)
    move(ann, seen, **seen["plays"]["wild_draw_four"][0]["action"])
    page.get_by_role("button", name="Challenge").tap()
    at_tick(page, 2)
    page.wait_for_timeout(SETTLED)
    page.tap("#draw-pile")
    at_tick(page, 3)
    page.clock.fast_forward(3000)
    expect(page.locator(".headline:not(.lasting)")).to_have_count(0)
    expect(page.locator("#headlines")).to_contain_text("was bluffing")
    expect(page.locator("#headlines .card")).to_have_count(3)
    assert_in_sight(page, ".headline", "#game .seat", "#top", "#question", "#hand button")
    page.clock.fast_forward(7000)
    expect(page.locator(".headline")).to_have_count(0)


@pytest.mark.parametrize("taps", [False, True], ids=["waiting", "tapping"])
def test_a_stalled_socket_gets_a_warning_and_a_new_connection(server, visit, taps):
    sockets, stalled = [], []

    def relay(near):
        far = near.connect_to_server()
        sockets.append(near)
        near.on_message(lambda text: near in stalled or far.send(text))
        far.on_message(lambda text: near in stalled or near.send(text))

    server.lay(["red 1, red 2", "blue 1, blue 2"], "red 5")
    server.start()
    page = visit("Ann", prepare=lambda page: page.route_web_socket("**/socket*", relay))
    stalled.append(sockets[0])
    if taps:
        control(page, "draw").tap()
    warned = """() => notice.textContent.includes("Reconnecting") && question.textContent === notice.textContent
        && !document.querySelector("#game [aria-disabled=false]") && leave.disabled"""
    page.wait_for_function(warned, timeout=15_000)
    expect(page.locator("#question")).to_have_text("Play a card or draw.")
    expect(page.locator("#notice")).to_have_text("Your move did not arrive. Make it again." if taps else "")
    control(page, "draw").tap()
    at_tick(page, 1)


def test_the_arrow_the_log_and_the_order_of_the_seats_agree(server, visit):
    server.lay(["red 1, red 2", "red reverse, red 3, red 4", "blue 1"], "red 5", to_act=1)
    server.start()
    page = visit("Bob", DESKTOP)
    expect(page.locator("#direction:not(.reversed)")).to_have_attribute("aria-label", "Play now goes to the left.")
    card(page, "red reverse").click()
    expect(page.locator("#direction.reversed")).to_have_attribute("aria-label", "Play now goes to the right.")
    expect(page.locator("#headlines")).to_contain_text("Play now goes to the right.")
    assert centre(page.locator("#seats [aria-current=true]"))[0] > DESKTOP["width"] / 2


def test_the_lobby_removes_a_bot_shares_a_seat_between_tabs_and_lets_one_leave(server, visit):
    server.start()
    address = f"{server.url}/t/{server.post('', name='Ann')['table']}"
    page = visit()
    tab = page.context.new_page()
    tab.goto(address)
    page.goto(address)
    page.fill("#join [name=player]", "Bob")
    page.click("#join button")
    expect(tab.locator("#waiting .name")).to_have_text(["Ann", "Bob (you)"])
    expect(tab.locator("#join")).to_be_hidden()
    page.dblclick("#add-bot")
    expect(page.locator("#waiting .remove")).to_have_count(3)  # Ann has no page open
    page.locator('[data-key="remove Vega"]').dblclick()
    expect(page.locator("#waiting .name")).to_have_text(["Ann", "Bob (you)", "Rigel"])
    page.click("#leave")
    page.click("#really-leave")
    expect(tab.locator("#waiting .name")).to_have_text(["Ann", "Rigel"])


def test_the_end_of_a_game_shows_the_target_and_offers_another(server, visit):
    server.lay(["red 1", "blue 9"], "red 5", scores=[499, 0], variant="classic")
    server.start()
    page = visit("Ann")
    card(page, "red 1").tap()
    expect(page.locator("#outcome")).to_have_text("You win the game!")
    expect(page.locator("#standings tbody tr")).to_have_text([re.compile(r"Ann \(you\).*508"), "Bob90"])
    expect(page.locator('#standings [data-face="blue 9"]')).to_be_visible()
    expect(page.locator("#goal")).to_contain_text("500")
    page.evaluate("import('/static/dom.js').then(dom => dom.notice('A long notice. '.repeat(8)))")
    assert_in_sight(page, "#leave", "#goal", "#notice", "#moves button:visible")
    page.get_by_role("button", name="Play again").tap()
    expect(page.locator("#game")).to_have_attribute("data-game", "2")
    expect(page.locator("#hand [data-card]")).not_to_have_count(0)


def test_a_stopped_game_can_be_stepped_through_and_downloaded(server, visit):
    server.start(bot_seconds=600)
    page = visit()
    page.locator("#create [name=player]").fill("Ann")
    page.locator("#create button").click()
    page.click('#waiting [data-seat="1"]')
    expect(page.locator("#waiting .name")).to_have_text(["free seat", "Ann (you)"])
    page.locator("#start").click()
    expect(page.locator('#own-seat [data-seat="1"] .name')).to_have_text("Ann (you)")
    expect(page.locator("#seats .name")).to_have_text("Vega")
    table = page.url.rpartition("/")[2]
    token = server.post(f"/{table}/seats", name="Cy")["token"]  # a step, whoever is to play
    at_tick(page, 1)
    other = server.watch(table, token)
    hear(other)
    test_web_table.ask(other, type="stop")
    page.locator("#leave").click()
    page.locator("#stop").click()
    expect(page.locator("#result")).to_contain_text("The game was stopped.")
    page.select_option('[data-box="variant variant"]', label="UNO Flip")
    expect(page.locator("#rules")).to_have_text("UNO Flip")
    page.wait_for_timeout(SETTLED)
    page.get_by_role("button", name="Replay game 1").click()
    expect(page.locator("#step-number")).to_have_text("0 / 1")
    expect(page.locator("#seats .fan [data-face]").first).to_be_visible()
    expect(page.locator("#hand [data-card]").first).to_be_visible()
    expect(page.locator("#rules")).to_contain_text("Pocket Pizza")
    page.keyboard.press("Enter")
    expect(page.locator("#seats .name")).to_have_text(["Cy", "Vega"])
    assert_in_sight(page, "#replay button", "#step")
    with page.expect_download() as download:
        page.locator("#download").click()
    assert '"Record"' in download.value.path().read_text("utf-8")
    page.click("#close-replay")
    expect(page.locator("#lobby")).to_be_visible()


def test_a_greyed_card_says_why_and_the_help_and_the_language_can_be_opened(server, visit):
    server.lay(["red 1, blue skip", "blue 9"], "red 5", variant="classic", house_rules=["seven_zero"])
    server.start()
    page = visit("Ann")
    page.touchscreen.tap(*centre(card(page, "blue skip")))
    expect(page.locator("#tip")).to_contain_text("You can't play blue Skip on red 5.")
    expect(page.locator("#tip")).to_contain_text("20 points")
    page.select_option("#language", "fr")
    expect(page.locator("#leave")).to_have_text("Quitter")
    expect(card(page, "red 1")).to_have_attribute("aria-label", uno.Narrator([], "fr").card(uno.Card("red", "1")))
    page.select_option("#language", "en")
    expect(page.locator("#leave")).to_have_text("Leave")
    page.tap("#open-help")
    expect(page.locator("#help")).to_contain_text("Seven-O")
    expect(page.locator("#help .entry")).to_have_count(15)
    page.locator("#help .entry").last.scroll_into_view_if_needed()
    page.wait_for_timeout(300)
    assert_in_sight(page, "#help .clock", "#help .turn b")


def test_phase_more_a_plugins_own_move_and_uno_with_a_card(server, visit, knocking):
    rules = {"variant": "classic", "house_rules": ["same_number", knocking]}
    server.lay(["red 1, blue 1, green 2", "blue 9, blue 8"], "red 5", **rules)
    server.start()
    page = visit("Ann")
    page.get_by_role("button", name="Knock").tap()
    expect(page.locator("#own-seat")).to_contain_text("5 pts")
    card(page, "red 1").tap()
    expect(page.locator("#game")).to_have_attribute("data-phase", "more")
    expect(control(page, "pass")).to_be_enabled()
    control(page, "uno").tap()
    page.locator(PLAYABLE).tap()
    expect(page.locator("#log")).to_contain_text("You say UNO!")


@pytest.mark.parametrize(("rule", "note"), [("teams", "team 1"), ("play_on", "place 1")])
def test_teams_places_and_open_hands_are_shown(server, visit, rule, note):
    hands = ["red 1", "blue 9, blue 8", "green 1", "green 2"]
    server.lay(hands, "red 5", variant="classic", house_rules=[rule, "open_hands"])
    server.start()
    page = visit("Ann")
    expect(page.locator("#seats .fan [data-face]")).to_have_count(4)
    card(page, "red 1").tap()
    expect(page.locator("#own-seat")).to_contain_text(note)


def test_a_clash_is_explained_beside_its_box(server, visit):
    server.start()
    page = visit()
    page.fill("#create [name=player]", "Ann")
    page.select_option("[name=variant]", "no_mercy")
    page.select_option("#language", "de")  # which keeps the form
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("[name=variant]")).to_have_value("no_mercy")
    expect(page.locator("#create [name=player]")).to_have_value("Ann")
    page.select_option("#language", "en")
    expect(page.locator("#create button")).to_have_text("Open a table")
    page.click("#create button")
    page.click("#house-rules summary")
    box = page.locator('[data-box="house_rule stacking"]')
    box.click()
    expect(page.locator("label", has=box).locator(".clash")).to_contain_text("No Mercy")
    expect(box).not_to_be_checked()

    # Somebody else's change leaves the same controls on the page, so an open list stays open.
    page.evaluate("window.before = [...document.querySelectorAll('[data-box], [data-box] option')]")
    server.post(f"/{page.url.rpartition('/')[2]}/seats", name="Bob")
    expect(page.locator("#waiting")).to_contain_text("Bob")
    assert page.evaluate("before.every(control => control.isConnected)")
    expect(page.locator("label", has=box).locator(".clash")).to_contain_text("No Mercy")

    edition = page.locator('[data-box="variant variant"]')
    edition.select_option(label="Classic UNO")
    expect(page.locator("#rules")).to_have_text("Classic UNO")
    box.click()
    expect(page.locator('[data-key="house_rule stacking"] select').first).to_be_visible()
    edition.select_option(label="UNO Attack")
    expect(page.locator("label", has=edition).locator(".clash")).to_contain_text("Stacking is now: off.")


def test_a_held_card_shows_its_help_which_keeps_up_with_the_game(server, visit):
    server.lay(["red 1, red skip", "red 2, blue 1, blue 2"], "red 5", to_act=1)
    server.start()
    page = visit("Ann", DESKTOP)
    card(page, "red skip").click(delay=800, force=True)
    expect(page.locator("#tip")).to_contain_text("20 points")
    expect(page.locator("#tip")).to_contain_text("waiting for Bob")
    bob = server.watch("t", "Bob")
    move(bob, hear(bob), card={"card": "red 2"})
    stays_at_tick(page, 1)
    assert "20 points" in page.inner_text("#tip") and "Bob" not in page.inner_text("#tip")
    assert_in_sight(page, "#tip", "#top", "#game .seat", "#hand button")


def test_uno_is_said_when_it_is_pressed_while_the_card_is_on_its_way(server, visit):
    held, release = [], []

    def relay(near):
        far = near.connect_to_server()
        release.append(far.send)
        near.on_message(lambda text: held.append(text) if '"game"' in text else far.send(text))

    server.lay(["red 1, red 2", "blue 1, blue 2"], "red 5")
    server.start()
    page = visit("Ann", prepare=lambda page: page.route_web_socket("**/socket*", relay))
    card(page, "red 1").tap()
    control(page, "uno").tap()
    page.wait_for_timeout(300)
    for text in held:
        release[-1](text)
    expect(page.locator("#log")).to_contain_text("You say UNO!")


def test_two_browsers_answer_partys_vote_at_once_and_in_secret(server, visit):
    hands = ["red point_taken, red 1, red 2", *["blue 1, blue 2, blue 3"] * 2, *["green 1, green 2, green 3"] * 3]
    server.lay(hands, "red 5", variant="party")
    server.start()
    ann, bob = visit("Ann", DESKTOP), visit("Bob")
    card(ann, "red point_taken").click()
    for page in (ann, bob):
        expect(page.locator("#question")).to_contain_text("Point at another player")
        expect(page.locator(".seat[aria-current=true]")).to_have_count(6)
    ann.wait_for_timeout(SETTLED)
    bob.get_by_role("button", name="Pick Cy").tap()
    expect(ann.locator("#log")).to_contain_text("Bob has chosen.")
    expect(bob.locator("#question")).to_contain_text("waiting for Ann, Cy")
    expect(bob.locator(".seat[aria-pressed=true]")).to_contain_text("Cy")
    assert "points at" not in ann.text_content("#log")
    ann.get_by_role("button", name="Pick Cy").click()
    at_tick(bob, 3)
    for name in ("Cy", "Di", "Ed", "Flo"):
        socket = server.watch("t", name)
        socket_moves = hear(socket)["moves"]
        test_web_table.ask(socket, type="press", token=socket_moves[0]["token"])
    for page in (ann, bob):
        expect(page.locator("#log")).to_contain_text(" point at Cy.")
    expect(ann.locator("#hand .card")).to_have_count(6)


class Feed:
    """Stands in for a page's socket, so that a test decides which positions it is shown, and when."""

    def __init__(self, state, language="en"):
        self.first, self.language = state, language

    def __call__(self, page):
        page.route_web_socket("**/socket*", self.attend)

    def attend(self, socket):
        self.socket, first = socket, self.message(self.first)
        socket.on_message(lambda text: socket.send('{"type": "pong"}') if "ping" in text else socket.send(first))

    def message(self, state, seat=0, game=1):
        seen = picture(table_at(state), state, user_of(state.players[seat]), self.language, now=0)
        return json.dumps(seen | {"records": [], "game": game})


def random_game(state, steps):
    rng = random.Random(1)
    for _ in range(steps):
        if not state.is_over:
            moves = uno.legal_actions(state)
            state = uno.step(state, rng.choice([move for move in moves if isinstance(move, uno.Play)] or moves))
            yield state


AWKWARD_NAMES = ["Christopher B", "Christopher M", "W" * 39 + "1", "W" * 39 + "2", "王小明" * 5]


@pytest.mark.parametrize("edition", EVERY_EDITION)
def test_no_control_is_out_of_reach_and_no_two_labels_read_alike(server, visit, edition):
    """Each kind of decision that comes up in a round is shown to the seat that has to make it."""
    rules = uno.make_rules(edition, rounds=1)
    counts = sorted({max(count, rules.player_counts[0]) for count in (2, 4, rules.player_counts[-1])})
    names = [*AWKWARD_NAMES, *test_web_table.NAMES, "Kim"]
    deals = [uno.new_game(names[:count], rules, seed=1) for count in counts]
    test_web_table.Store(server.database).save(table_at(deals[0]))
    server.start()
    language = ["en", "fr", "zh_Hans"][EVERY_EDITION.index(edition) % 3]
    feed, cases, faults = Feed(deals[0], language), [], []
    for deal in deals:
        cases += {state.phase: state for state in reversed([*random_game(deal, 400)])}.values()
    messages = [feed.message(state, state.to_act, game) for game, state in enumerate(cases, 2)]
    page = visit("Ann", PHONE, language[:2], feed, reduced_motion="reduce")
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        for game, (state, message) in enumerate(zip(cases, messages, strict=True), 2):
            feed.socket.send(message)
            page.wait_for_function("number => game.dataset.game == number", arg=game)
            case = f"{edition}-{len(state.players)}-{size['width']}-{state.phase}"
            controls = page.locator("button:visible, select:visible, #question")
            faults += [(case, fault) for fault in controls.evaluate_all(OUT_OF_SIGHT) + page.evaluate(BAD_LABELS)]
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{case}.png")
    assert not faults, "\n".join(map(str, faults))


#: Stops each flying card where it is, and counts them.
HOLD_FLIGHTS = """() => new MutationObserver(() => {
    for (const flight of document.getAnimations()) flight.pause();
}).observe(flights, {childList: true})"""


def test_cards_fly_without_holding_up_a_press_and_a_reload_in_mid_air_shows_the_true_state(server, visit):
    server.lay(["red draw_two, red 1, red 2, red 3", "blue 1, blue 2"], "red 5", variant="classic")
    server.start()
    page = visit("Ann")
    page.evaluate(HOLD_FLIGHTS)
    card(page, "red draw_two").tap()
    expect(page.locator("#flights .card")).to_have_count(3)
    expect(page.locator('[data-seat="1"] .stamp')).to_have_count(1)
    durations = page.evaluate("flights.getAnimations({subtree: true}).map(one => one.effect.getTiming().duration)")
    assert len(durations) == 3 and max(durations) < 500
    page.touchscreen.tap(*centre(card(page, "red 1")))
    expect(page.locator("#flights .card")).to_have_count(4)
    page.reload()
    at_tick(page, 2)
    expect(page.locator("#top")).to_have_attribute("data-face", "red 1")
    expect(page.locator("#hand button")).to_have_count(2)
    expect(page.locator('[data-seat="1"] .count')).to_have_text("4")
    assert page.locator("#flights .card").count() == 0


def test_nothing_flies_for_a_reader_who_wants_less_motion(server, visit):
    server.lay(["red 1, red 2, red 3", "blue 1"], "red 5")
    server.start()
    page = visit("Ann", reduced_motion="reduce")
    page.evaluate(HOLD_FLIGHTS)
    card(page, "red 1").tap()
    at_tick(page, 1)
    assert page.evaluate("document.getAnimations().length") == 0


def test_a_burst_of_moves_leaves_the_screen_under_two_seconds_behind_and_the_log_in_its_place(server, visit):
    server.lay(["red 1", "blue 1"], "red 5", variant="classic")
    server.start()
    deal = uno.new_game(test_web_table.NAMES, "classic", seed=1)
    feed, states = Feed(deal), [*random_game(deal, 60)]
    page, messages = visit("Ann", prepare=feed), [*map(feed.message, states)]
    for message in messages[:-5]:
        feed.socket.send(message)
    sent = time.monotonic()
    page.wait_for_function(f"() => game.dataset.tick == {states[-6].tick} && !flights.children.length")
    assert time.monotonic() - sent < 2

    page.tap("#open-log")
    page.evaluate("log.scrollTop = 40")
    for message in messages[-5:]:
        feed.socket.send(message)
    at_tick(page, states[-1].tick)
    assert page.evaluate("log.scrollTop") == 40


def test_a_cookbook_plugin_gets_headlines_and_badges_from_the_same_page(server, visit, installed):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/plugins/cookbook.md").read_text("utf-8"), re.DOTALL)
    for name, recipe in (("jam", "WelcomeToTheJam"), ("forces", "ForcesOfNature")):
        code = blocks[0] + next(block for block in blocks if f"class {recipe}" in block)
        code += f"globals().update((k, getattr({recipe}(), k)) for k in dir({recipe}) if k.startswith('uno_'))"
        installed(f"web_{name}", name, code)
    hands = ["forces, jam, red 1, red 2, red 6, red 7", "red 3, red 4, red 8"]
    server.lay(hands, "red 5", variant="classic", house_rules=["jam", "forces"])
    server.start()
    page, ann = visit("Bob"), server.watch("t", "Ann")
    move(ann, hear(ann), card={"card": "forces"}, color="red")
    expect(page.locator('#seats [data-seat="0"] .badge')).to_be_visible()
    expect(page.locator("#memory")).to_contain_text("The colour is frozen until Ann has a turn.")
    card(page, "red 3").tap()
    at_tick(page, 2)
    move(ann, test_web_table.hear_until(ann, lambda seen: seen["view"]["tick"] == 2), card={"card": "jam"})
    expect(page.locator(".headline.lasting")).to_contain_text("the toss")
    expect(page.locator(".badge")).to_have_count(0)


def test_a_plays_cost_is_on_its_card_and_each_side_says_what_it_does(server, visit):
    from uno_more_editions.flex import Power

    two, flexed = "red flex_draw_two", "blue flex_red_2"
    hands = [f"{two}, {flexed}, red 1", "blue 1, blue 2", "green 1", "red 3, green 2, green 3"]
    server.lay(hands, "red 5", variant="flex", to_act=3, memory=[Note(seat, Power(True)) for seat in range(4)])
    server.start()
    page, di = visit("Ann"), server.watch("t", "Di")
    move(di, hear(di), type="Play")
    expect(page.locator(f'#hand [data-card="{flexed}"] .cost')).to_be_visible()
    assert_in_sight(page, "#costs", ".badge")
    card(page, two).tap()
    expect(page.locator("#choices button small")).to_have_count(2)


def test_of_two_equal_cards_the_one_that_was_picked_is_marked_and_can_be_put_back(server, visit):
    hands = ["red 1", "blue 1, blue 2", "red 7, red 7, green 1, green 2", "blue 3, blue 4"]
    server.lay(hands, "red 5", variant="team_play")
    server.start()
    page, ann = visit("Cy"), server.watch("t", "Ann")
    move(ann, hear(ann), type="Play")
    at_tick(page, 1)
    sevens, asked = page.locator('#hand [data-card="red 7"]'), page.inner_text("#question")
    sevens.last.tap()
    expect(sevens.last).to_have_attribute("aria-pressed", "true")
    expect(sevens.first).not_to_have_attribute("aria-pressed", "true")
    assert asked.endswith("Still to choose: 2.")
    expect(page.locator("#question")).to_contain_text("Still to choose: 1.")

    page.wait_for_timeout(600)  # or the page takes it for the second half of a double tap
    sevens.last.tap()
    expect(page.locator("#question")).to_have_text(asked)
    card(page, "green 1").tap()
    card(page, "green 2").tap()
    at_tick(page, 3)
    expect(page.locator("#hand [data-card]")).to_have_count(2)
    expect(sevens).to_have_count(2)


def spin_game_at(test):
    deals = (uno.new_game(["Ann", "Bob", "Cy", "Di"], "spin", seed=seed) for seed in range(100))
    return next(state for deal in deals for state in random_game(deal, 100) if test(state))


def test_a_result_of_many_lines_is_shown_whole(server, visit):
    state = spin_game_at(lambda state: "the War" in " ".join(uno.Narrator(state.players).events(state.events)))
    test_web_table.Store(server.database).save(table_at(state))
    server.start()
    page = visit("Ann", reduced_motion="reduce")
    expect(page.locator(".headline")).to_contain_text(["War: Everyone shows", "the War", "", ""])
    assert_in_sight(page, ".headline", "#game .seat", "#hand button")


def test_a_race_has_a_large_button_and_the_time_until_a_bot_answers(server, visit):
    state = spin_game_at(lambda state: len(state.awaited) == 4)
    test_web_table.Store(server.database).save(table_at(state, bots=["Bob", "Cy"]))
    server.start(bot_seconds=20)
    page = visit("Ann")
    assert 20 < int(page.inner_text("#status .clock").split()[0]) <= 40
    assert page.locator("#choices button").evaluate("one => one.offsetWidth") > PHONE["width"] * 0.8
