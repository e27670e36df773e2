from collections import defaultdict
from random import Random

import pytest

from service.games.chance import Chance
from service.games.contract import Resolving, Setup, Waiting
from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Category, Deck
from service.games.mamie import actions
from service.games.mamie.game import MamieMouleMaki
from service.games.mamie.options import MamieOptions, MamieSandbox
from service.games.shapes import Resign
from workers.bots.contract import Effort, Sight
from workers.bots.mamie.player import BOT

GAME = MamieMouleMaki()
MODES = ("by_category", "all_at_once")


def deck_of(language, letters, *banks):
    """Every card is the same: these banks, then categories with none."""
    banks = [tuple(bank.split(", ")) for bank in banks] + [()] * (8 - len(banks))
    card = tuple(Category(f"Line {n}", answers) for n, answers in enumerate(banks, 1))
    return Deck("Test", language, letters, (card,) * 6)


GREEK = deck_of("el", "ΑΚ", "Αρκούδα, Άλογο, Κότα", "Αχλάδι, Κεράσι, Καρπούζι", "Αθήνα, Κέρκυρα")
FRENCH = deck_of("fr", "M", "Marseille, Metz, Montpellier", "Mangue, Melon, Mûre", "Mur, Mûr")
JAPANESE = deck_of("ja", "かす", "すし, すいか, かき", "カメ, ガラス, スズメ")
TYPED = ["Melon", "Mellon", "Mur", "Mûr", "Mqsdfgh", "Mon chat", "Le Mans", "M" * 200, "🎉", "M'"]
TYPED += ["Κότα", "κοτα", "Ααααααα", "すし", "スシ", "{answer}", "Moustique", "Moustiqeu", "M1 ½"]


class Table:
    """A level of None is a person."""

    def __init__(self, deck, levels, seed="seed", sandbox=None, **options):
        self.deck, self.levels, self.chance, self.seed = deck, levels, Chance(seed), seed
        self.options, self.taken = MamieOptions(**options), []
        bots = tuple(seat for seat, level in enumerate(levels) if level)
        setup = Setup(self.options, len(levels), bots, sandbox, deck, has_bank=True)
        self.state = GAME.start(setup, self.chance).state

    def act(self, seat, action):
        self.taken.append((seat, action))
        assert len(self.taken) < 5000
        self.state = GAME.apply(self.state, seat, action, self.chance).state

    def choice(self, seat):
        view = GAME.view(self.state, seat, defaultdict(str))
        legal = GAME.legal_actions(self.state, seat)
        effort = Effort(self.levels[seat], Chance(self.seed, 99 + seat).below(2**63))
        return BOT.choose(Sight(seat, self.options, view, legal, deck=self.deck), effort)

    def let_bots_play(self):
        """Until the match ends or waits only for people, whom it returns. No timer runs out."""
        while isinstance(status := GAME.status(self.state), Waiting | Resolving):
            if isinstance(status, Resolving):
                self.state = GAME.resolve(self.state, self.chance).state
                continue
            waited = [seat for question in status.questions for seat in question.seats]
            bot = next((seat for seat in waited if self.levels[seat]), None)
            if bot is None:
                return waited
            self.act(bot, self.choice(bot))
        return []

    def by_bots(self, kind):
        return [a for seat, a in self.taken if self.levels[seat] and isinstance(a, kind)]

    def entry(self, text):
        entries = (entry for hearing in self.state.round.hearings for entry in hearing.entries)
        return next((entry for entry in entries if entry.text == text), None)


def deliberating(*slates, deck=FRENCH, letter="M"):
    """People with these slates, then two bots, who have done all that they can."""
    levels = [None] * len(slates) + ["hard", "hard"]
    sandbox = MamieSandbox(letters=letter)
    table = Table(deck, levels, sandbox=sandbox, deliberation="all_at_once", rounds=1)
    table.act(0, actions.StartRound())
    for seat, slate in enumerate(slates):
        table.act(seat, actions.Write({str(line): text for line, text in slate.items()}))
        table.act(seat, actions.Lock())
    table.let_bots_play()
    return table


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("deck", [*built_in_decks().values(), GREEK], ids=lambda d: d.language)
def test_bots_play_a_whole_match_from_the_bank_and_break_no_rule(deck, mode):
    table = Table(deck, ["easy", "medium", "hard", "hard"], seed=mode, deliberation=mode)
    assert table.let_bots_play() == []
    banks = {line.text: line.answers for card in deck.cards for line in card}
    verdicts = [(played, verdict) for played in table.state.rounds for verdict in played.verdicts]
    assert len(verdicts) > 15
    for played, verdict in verdicts:
        assert verdict.text in banks[played.categories[verdict.category - 1]]
        assert (verdict.note, verdict.reason) == (None, "unchallenged")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seats", range(2, 13))
def test_bots_never_hold_up_a_table_of_people_who_object_and_resign_at_random(mode, seats):
    play_at_random(mode, seats, Random(f"{mode} {seats}"))


def play_at_random(mode, seats, dice):
    levels = [None, *dice.choices([None, "easy", "medium", "hard"], k=seats - 2), "medium"]
    dice.shuffle(levels)
    deck = dice.choice([FRENCH, FRENCH, GREEK, JAPANESE])
    unknown_card = MamieSandbox(cards=(tuple(f"Unknown {n}" for n in range(8)),))
    sandbox = dice.choice([None, unknown_card])
    table = Table(deck, levels, str(dice.random()), sandbox, deliberation=mode, rounds=2)
    while people := table.let_bots_play():
        seat = dice.choice(people)
        legal = GAME.legal_actions(table.state, seat)
        action = dice.choice(legal) if dice.random() < 0.6 else legal[0]
        if table.state.phase == "inspiration" and not any(table.state.round.slates[seat].answers):
            action = actions.Write(tuple(dice.choices(TYPED, k=8)))
        elif dice.random() < 0.01:
            action = Resign()
        table.act(seat, action)
    assert table.state.phase == "over"
    remarks = table.by_bots(actions.Challenge | actions.Defend)
    assert all(0 < len(remark.text) <= 500 for remark in remarks)


def test_bots_play_on_when_a_person_resigns_under_their_challenge():
    table = deliberating({1: "Mqsdfjkl"}, {})
    table.act(1, actions.CastVote(table.entry("Mqsdfjkl").id, accept=False))
    assert table.state.round.hearings[0].votes
    table.act(0, Resign())
    assert table.let_bots_play() == [1]
    assert table.state.round.hearings[0].votes == ()


def test_bots_leave_a_sandbox_card_blank_and_accept_any_word_on_it():
    sandbox = MamieSandbox(letters="M", cards=(tuple(f"Unknown {n}" for n in range(8)),))
    table = Table(FRENCH, [None, "hard"], sandbox=sandbox, deliberation="all_at_once", rounds=1)
    table.act(0, actions.StartRound())
    table.act(0, actions.Write({"1": "Melon"}))
    table.act(0, actions.Lock())
    assert table.let_bots_play() == []
    assert [(v.text, v.status) for v in table.state.rounds[0].verdicts] == [("Melon", "accepted")]


@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "medium"), ("medium", "hard")])
def test_each_level_beats_the_one_below(weaker, stronger):
    wins = 0
    for seed in range(10):
        deck = built_in_decks()["en"]
        table = Table(deck, [weaker, stronger], seed=str(seed), deliberation="all_at_once")
        table.let_bots_play()
        wins += table.state.result.winners == (1,)
    assert wins >= 8


def test_a_bot_shuffles_its_answers_rather_than_repeat_one_or_leave_a_blank():
    deck = deck_of("en", "M", "Mango, Melon, Mint", "Mangoes, Melons", "a mango", "My mop")
    for seed in range(10):
        table = Table(deck, [None, "hard"], seed=str(seed))
        table.act(0, actions.StartRound())
        assert table.choice(1).answers[:4] == ("Mint", "Melons", "a mango", "My mop")


def test_a_bot_with_nothing_to_write_locks_a_blank_slate():
    assert Table(deck_of("en", "Z", "Mango"), ["hard", "easy"]).let_bots_play() == []


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Mqsdfjkl", "« Mqsdfjkl » ne ressemble pas à un mot."),
        ("Mangues", "Je connais « Mangues », mais pas comme réponse à « Line 1 »."),
    ],
)
def test_a_bot_challenges_with_a_reason_and_the_author_has_a_say(answer, reason):
    table = deliberating({1: answer})
    (challenge,) = table.by_bots(actions.Challenge)
    assert challenge.text == reason
    table.act(0, actions.Defend(challenge.entry))
    assert table.entry(answer).status == "rejected"


@pytest.mark.parametrize("answer", ["Mulhouse", "Metz"])
def test_bots_uphold_a_good_answer_against_a_persons_challenge(answer):
    table = deliberating({1: answer}, {})
    assert table.by_bots(actions.Challenge) == []
    table.act(1, actions.Challenge(table.entry(answer).id))
    table.act(1, actions.CastVote(table.entry(answer).id, accept=False))
    table.let_bots_play()
    assert table.state.round.hearings[0].votes == ()
    assert table.entry(answer).status == "accepted"


def test_a_challenged_bot_defends_itself():
    table = deliberating({})
    entry = table.state.round.hearings[0].entries[0]
    table.act(0, actions.Challenge(entry.id))
    table.let_bots_play()
    (defence,) = table.by_bots(actions.Defend)
    assert defence.text == f"Je maintiens : « {entry.text} » convient pour « Line 1 »."


@pytest.mark.parametrize(
    ("slate", "letter", "status"),
    [
        ({1: "Le Mans"}, "L", "accepted"),
        ({1: "La Rochelle"}, "L", "accepted"),
        ({2: "Des bananes"}, "D", "rejected"),
        ({2: "Des Melons"}, "D", "rejected"),
        ({1: "DEUX VILLES"}, "D", "rejected"),
        ({3: "Mur", 4: "Mûr"}, "M", "accepted"),
        ({3: "Mur", 4: "Murs"}, "M", "rejected"),
        ({1: "Metz", 4: "Mètz"}, "M", "rejected"),
    ],
)
def test_bots_allow_an_appeal_for_a_name_or_another_word_only(slate, letter, status):
    table = deliberating(slate, letter=letter)
    text = slate[max(slate)]
    (entry,) = [
        e for hearing in table.state.round.hearings for e in hearing.entries if e.appellants
    ]
    assert entry.text == text
    table.act(0, actions.Appeal(entry.id))
    table.let_bots_play()
    ballots = [vote.accept for vote in table.by_bots(actions.CastVote) if vote.entry == entry.id]
    assert ballots == [status == "accepted"] * 2


def test_bots_merge_a_typing_slip_by_themselves():
    table = deliberating({8: "Moustique"}, {8: "Moustiqeu"}, {8: "Moutarde"})
    assert len(table.by_bots(actions.Merge)) == 1
    table.act(2, actions.CastVote(table.entry("Moustiqeu").id, accept=False))
    assert table.entry("Moustique").authors == (0, 1)


@pytest.mark.parametrize(
    ("one", "other", "merged"),
    [("Mal de tête", "Mal à la tête", True), ("Moule", "Meule", False), ("Mêle", "Mêlé", False)],
)
def test_bots_vote_to_merge_only_what_says_the_same(one, other, merged):
    table = deliberating({8: one}, {8: other})
    table.act(0, actions.Merge(table.entry(other).id, table.entry(one).id))
    table.let_bots_play()
    assert [vote.accept for vote in table.by_bots(actions.CastVote)] == [merged] * 2


@pytest.mark.parametrize("original", [0, 1])
def test_bots_find_the_less_obvious_finalist_the_more_creative(original):
    table = Table(FRENCH, [None, None, "easy"], rounds=1, deliberation="all_at_once")
    slates = [["Marseille", "Mulhouse"], ["Maison", "Moto"], ["Miel", "Mois"], ["Mer", "Main"]]
    while people := table.let_bots_play():
        seat = people[0]
        if table.state.phase == "inspiration":
            lines = zip("1678", slates, strict=True)
            answers = {line: texts[seat == original] for line, texts in lines}
            if not table.state.final:
                answers["1"] = ["Mende", "Mulhouse"][seat]
            table.act(seat, actions.Write(answers))
        table.act(seat, GAME.legal_actions(table.state, seat)[0])
    assert (table.state.result.reason, table.state.result.winners) == ("creativity", (original,))
