"""What a report of matchups says."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.game.words import Json
from rulekit.lab.showing.pages import Note, Page, Row, Section, Tone, finding_note, run_line
from rulekit.lab.showing.phrases import count_of, listed, points, with_interval

_VERDICTS: dict[str | None, tuple[str, Tone]] = {
    "carries": ("carries it", "good"),
    "drags": ("better without", "bad"),
    None: ("", "plain"),
}
_LISTS: tuple[tuple[str, str, Tone], ...] = (
    ("carried_by", "Carried by", "good"),
    ("better_without", "It would be better without", "bad"),
)


def matchups_page(report: Json) -> Page:
    findings = [finding_note(one, "bad") for one in report["findings"]]
    sections = [
        Section("Findings", findings or [_nothing_found(report)]),
        _matrix(report),
        _seats(report),
        *(_deck(report, deck) for deck in report["overall"]),
    ]
    return Page(f"{report['name']}: matchups", run_line(report, " a pair"), sections)


def _nothing_found(report: Json) -> Note:
    cells = [cell for row in report["scores"] for cell in row]
    reach = max(cell["high"] for cell in cells) - 0.5
    text = (
        "No deck and no seat was found to have an edge. "
        f"A matchup could still be up to {count_of(round(100 * reach), 'point')} from even."
    )
    return Note(text, "good" if reach < 0.1 else "open")


def _matrix(report: Json) -> Section:
    decks, rows = report["overall"], []
    for deck, cells in zip(decks, report["scores"], strict=True):
        scores = [with_interval(cell) if cell["by_seat"] else "-" for cell in cells]
        rows.append(Row([deck["title"], *scores, *[with_interval(deck)] * bool(decks[2:])]))
    heads = ["Deck", *(f"v {one['title']}" for one in decks), *["Overall"] * bool(decks[2:])]
    what = "Each row's wins in 100 games against each column, with a draw as half a win"
    if point := (report["stake"] or 0) / 50:
        what = f"Each row's stakes against each column: 50 is even, and a point is {point:.2g}"
    elif report["seats"][2:]:
        what = "Each row's share, in 100, of the wins that it and the column have between them"
    footnote = f"{what}. Both decks sit in every seat equally often, so no seat's edge is in these."
    return Section("Deck against deck", (), heads, rows, "matchups", footnote)


def _seats(report: Json) -> Section:
    seats = report["seats"]
    rows = [Row(["Any deck", *map(with_interval, seats)], "marked"), *_pairs_by_seat(report)]
    footnote = (
        f"The first row is the seats' own edge, where {points(seats[0]['fair'])} would be fair. "
        "The others are the first deck's score from each seat."
    )
    return Section("By seat", (), ["As", *(one["name"] for one in seats)], rows, "", footnote)


def _pairs_by_seat(report: Json) -> Iterator[Row]:
    titles = [one["title"] for one in report["overall"]]
    for at, cells in enumerate(report["scores"]):
        for title, cell in zip(titles[at + 1 :], cells[at + 1 :], strict=True):
            yield Row([f"{titles[at]} v {title}", *map(with_interval, cell["by_seat"])])


def weighed_cards(report: Json, deck: str) -> list[Json]:
    """The best first."""
    cards = [one for one in report["cards"] if one["deck"] == deck and one["worth"] is not None]
    return sorted(cards, key=lambda one: -one["worth"])


def _deck(report: Json, deck: Json) -> Section:
    cards = weighed_cards(report, deck["name"])
    titles = {one["name"]: one["title"] for one in cards}
    notes = [
        Note(f"{start} {listed([titles[name] for name in deck[key]], len(cards))}.", tone)
        for key, start, tone in _LISTS
        if deck[key]
    ]
    if not cards:
        has_cards = any(one["deck"] == deck["name"] for one in report["cards"])
        return Section(deck["title"], [Note("Its cards were not measured.")] * has_cards)
    notes = notes or [Note("No card was shown to be better or worse than the rest of the deck.")]
    rows = [
        Row([one["title"], str(one["copies"]), with_interval(one, "worth"), word], tone)
        for one in cards
        for word, tone in [_VERDICTS[one["verdict"]]]
    ]
    footnote = (
        "Worth is the points that the deck loses when the card's copies become its other cards. "
        "A verdict allows for how many cards were tried."
    )
    heads = ("Card", "Copies", "Worth", "Verdict")
    return Section(deck["title"], notes, heads, rows, f"cards {deck['name']}", footnote)
