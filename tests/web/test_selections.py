"""Several things are chosen with clicks, and sent as one move."""

from pathlib import Path

from playwright.sync_api import expect

CARAVAN = Path(__file__).parents[1] / "game" / "cards" / "caravan.yaml"


def test_several_cards_are_one_gesture(serve, visit):
    server = serve(CARAVAN, "human,random", seed=3)
    sitting, history = visit(server), lambda: server.table.match.state.history

    def click(selector, nth=0):
        sitting.page.evaluate("document.querySelector('.shield')?.remove()")
        sitting(selector).nth(nth).click(position={"x": 8, "y": 30})

    def press(label):
        sitting.page.evaluate("document.querySelector('.shield')?.remove()")
        sitting.button(label).click()

    silk, spice = ("[data-focus$=':silk']", "[data-focus$=':spice']")
    for selector in [silk] * 3 + [spice] * 2:  # each is a pile of four
        click(selector)
    expect(sitting(silk)).to_have_attribute("data-picked", "\N{MULTIPLICATION SIGN}3")
    assert history() == ()
    press("Keep (5)")
    expect(sitting("#hand .piece")).to_have_count(8)
    assert history()[0] == "keep silk, silk, silk, spice, spice"

    click("#spread [data-focus$=':camel']")
    click(f"#hand {silk}", 1)
    press("Buy camel (1)")
    expect(sitting("#toast")).to_contain_text("That is not enough")
    click(f"#hand {spice}")
    click(f"#hand {spice}", 1)
    click(f"#hand {silk}", 1)
    expect(sitting("#hand [data-picked]")).to_have_count(2)
    press("Buy camel (2)")
    expect(sitting("#hand .piece")).to_have_count(6)
    assert history()[-1] == "buy camel spice, spice"

    press("Bob")
    for nth in (0, 1):
        click(f"#hand {silk}", nth)
    press("Raid Bob (2)")
    expect(sitting("#hand .piece")).to_have_count(4)
    press("Undo")
    expect(sitting("#hand .piece")).to_have_count(6)


def test_a_numbered_pile_is_chosen_by_clicking_it(serve, visit):
    server = serve(CARAVAN.with_name("patience.yaml"), "human", seed=2)
    sitting = visit(server)
    expect(sitting(".cascade")).to_have_count(7)
    sitting(".cascade .piece").last.click()
    expect(sitting("#log")).to_contain_text("goes from the stock to pile 7")


def test_piles_are_clicked_and_a_pile_that_is_looked_into_shows_its_top(serve, visit):
    server = serve(CARAVAN.with_name("fair.yaml"), "human,random")
    sitting = visit(server)

    def click(target, **where):
        sitting.page.evaluate("document.querySelector('.shield')?.remove()")
        target.click(**where)

    expect(sitting(".pool h3")).to_have_text("undrawn12")
    expect(sitting(".own [data-stat=deck] span")).to_have_text("character")
    dock = sitting("[aria-label='dock 2']")
    for card in ("katha", "card_2nd_wind"):  # on an empty pile, and then on the card that is there
        click(sitting(f"#hand [data-focus$=':{card}']"))
        expect(sitting(".whole-zone.next")).to_have_count(2)
        expect(sitting("#tray p")).to_contain_text("Choose the dock.")
        with sitting.moving():
            click(dock, position={"x": 30, "y": 60})
    assert server.table.match.state.history == ("ship katha dock 2", "ship card_2nd_wind dock 2")
    expect(sitting("#log")).to_contain_text("Ann: ship 2nd Wind dock 2")

    click(sitting.button("Peek"))
    expect(sitting("#tray h2")).to_contain_text("The last goes on top.")
    pile = sitting("[aria-label=pile] .piece")
    expect(pile).to_have_count(4)
    expect(pile.first.locator(".count")).to_have_text("9")
    expect(pile.last.locator(".top-mark")).to_be_visible()
