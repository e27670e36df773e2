"""Lines as lists of categories: under their headings, and without titles, bullets or quotes."""

from collections.abc import Sequence
from itertools import pairwise

from service.games.decks.deck import CARD_SIZE
from service.games.decks.draft import Lists, by_number, slot
from service.games.decks.findings import Findings, shown
from service.games.decks.headings import Layout
from service.games.decks.labels import list_number
from service.games.decks.markers import Line, unwrapped, without_markers
from service.games.decks.named_lists import NamedList, Text, read_named_lists
from service.games.decks.wording import tidy


def read_outline(lines: Sequence[Line], findings: Findings, *, cells: bool = False) -> Lists:
    """The lists that the lines hold. `cells` is true if they are a column of a table."""
    layout = Layout(without_markers(lines, findings))
    lines, headings = layout.lines, layout.headings()
    remarks = layout.remarks(headings)
    items = [line for at, line in enumerate(lines) if at not in headings and at not in remarks]
    texts = unwrapped(items, findings, cells=cells)
    loose: list[Text] = []
    named: list[NamedList] = []
    for at, line in enumerate(lines):
        if at in remarks:
            _skip(Text(line.text, line.place), findings)
        elif at in headings:
            named.append(NamedList(Text(tidy(line.text).strip("#*=_[]:/ "), line.place), []))
        else:
            (named[-1].items if named else loose).append(Text(texts[line], line.place))
    named = _with_items(named, findings)
    unheaded = [slot(*text, findings) for text in loose]
    if len(named) == 1 and not loose and list_number(named[0].name.text) is None:
        _skip(named[0].name, findings)
        return [[slot(*item, findings) for item in named[0].items]]
    if not named:
        _notice_doubts(layout, remarks, findings)
        return [unheaded]
    if any(list_number(name.text) is None for name, _ in named):
        return [unheaded, *read_named_lists(named, findings)]
    for name, listed in named:
        findings.notice("Read as the heading of a card.", name.place)
        number = list_number(name.text)
        unheaded += [slot(*item, findings)._replace(card=number) for item in listed]
    return by_number(unheaded, findings)


def _with_items(named: list[NamedList], findings: Findings) -> list[NamedList]:
    """Skip the headings that head nothing, such as a title over the first."""
    for name, items in named:
        if not items:
            _skip(name, findings)
    return [each for each in named if each.items]


def _skip(title: Text, findings: Findings) -> None:
    findings.notice(f'Skipped "{shown(tidy(title.text))}" as a title or a remark.', title.place)


def _notice_doubts(layout: Layout, remarks: set[int], findings: Findings) -> None:
    """Point out what may be a title, and paragraphs that look like cards but are not."""
    lines = layout.lines
    if lines and not remarks and (1 in layout.paragraph_starts or len(lines) % CARD_SIZE == 1):
        findings.notice(
            f'Read "{shown(tidy(lines[0].text))}" as a category. If it is a title, remove it.',
            lines[0].place,
        )
    bounds = pairwise([*sorted(layout.paragraph_starts), len(lines)])
    sizes = {start: end - start for start, end in bounds if start not in remarks}
    if len(sizes) > 1 and min(sizes.values()) > CARD_SIZE / 2:
        for start, size in sizes.items():
            if size != CARD_SIZE:
                findings.notice(
                    f"The lines were dealt again, {CARD_SIZE} to a card, though blank lines group "
                    "them otherwise. A heading among them needs a mark, such as # before it.",
                    lines[start].place,
                )
