"""The steps by which people get to a table on the page."""

from playwright.sync_api import expect

WORD_GAME = "One letter, eight categories"


def set_up(host, name, *others, word_game=False):
    """Fill in home's form. `others` are the labels of what sits in the other seats."""
    host.open().field("Your name").fill(name)
    if word_game:
        host.page.get_by_text(WORD_GAME).click()
    for number, label in enumerate(others, 2):
        if number > 2:
            host.press("+ Add a seat")
        host.field(f"Seat {number}").select_option(label=label)


def invite(host, name, friends=1, **more):
    """Open a lobby, and return its link."""
    set_up(host, name, *["A friend, by link"] * friends, **more)
    host.press("Play")
    return host.field("Invitation link").input_value()


def sit_down(guest, name):
    guest.field("Your name").fill(name)
    guest.press("Take a seat")
    is_seated(guest, name)


def join(guest, link, name):
    sit_down(guest.open(link), name)


def is_seated(guest, name):
    expect(guest.find(".nameplate", has_text=name).first).to_contain_text("you")


def resign(player):
    player.unfold("Resign")
    player.press("Yes, resign")
    expect(player.find(".ending")).to_be_visible()


def client_of(player, api):
    """A client with the token of the player whom a browser is signed in as."""
    return api.bearing(player.stored("player")["token"])
