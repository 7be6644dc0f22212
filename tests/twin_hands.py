"""The slow, obvious judge of one hand. It shares nothing with the engine but the rules' data.

A hand's *value* is (the place of its category in the order, its deciding ranks), compared as a
tuple. Every subset of the cards is tried, and every substitution for the wild cards.
"""

from collections import Counter, namedtuple
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations, product

from casino_math.cards.code import ACE, JOKERS, KING, rank_of, suit_of
from casino_math.cards.zones import Sizes, Zone
from casino_math.hands import patterns as p
from casino_math.hands.ranking import ACE_KING, LEADS, Category

Face = namedtuple("Face", "rank suit")
"""A card as it plays. A wild card that only adds to a rank, as a fifth ace does, has NO_SUIT."""
NO_SUIT = -1
NO_HAND = (-1, ())
SETS = {
    (): Category.HIGH_CARD,
    (2,): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3,): Category.TRIPS,
    (3, 2): Category.FULL_HOUSE,
    (4,): Category.QUADS,
    (5,): Category.FIVE_OF_A_KIND,
}
BUG_FILLS = {Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH}
remembered = lru_cache(maxsize=1 << 19)


# The two numbers in which the rules speak of hands. Nothing else here knows how they are made.


def grade_of(value):
    """The number by which `Grades` names a hand of this value."""
    place, ranks = value
    return place * LEADS + (ACE_KING if (place, ranks[:2]) == (0, (ACE, KING)) else ranks[0])


def in_band(value, band):
    def decoded(strength):
        return strength >> 20, [((strength >> shift) & 15) - 1 for shift in (16, 12, 8, 4, 0)]

    place, ranks = value
    return decoded(band.low) <= (place, [*ranks, -1, -1, -1, -1, -1][:5]) < decoded(band.high)


# Substitutions.


def substitutions(cards, deck, suits, bug_fills):
    """Every way that the cards can play, with the wild ones in these suits or in none.

    A wild card is never one of which the hand holds every copy. Unless `bug_fills`, a bug is an
    ace.
    """
    held = [Face(rank_of(card), suit_of(card)) for card in cards if not deck.is_wild(card)]
    if len(held) == len(cards):
        yield tuple(held)
        return
    aces = sum(card in JOKERS for card in cards) if deck.bug and not bug_fills else 0
    faces = [Face(rank, suit) for rank in deck.ranks for suit in suits if suit < deck.suits]
    faces += [Face(rank, NO_SUIT) for rank in deck.ranks]
    for bugs, others in product(
        combinations_with_replacement([face for face in faces if face.rank == ACE], aces),
        combinations_with_replacement(faces, len(cards) - len(held) - aces),
    ):
        hand = (*held, *bugs, *others)
        if all(face.suit == NO_SUIT or hand.count(face) <= deck.decks for face in bugs + others):
            yield hand


def all_in(faces, suits):
    """Whether a suit or colour word is true of the cards."""
    return suits == p.ANY_SUITS or any({face.suit for face in faces} <= group for group in suits)


def runs(length, deck):
    """Each straight's ranks, from its low end."""
    ladder = [ACE, *deck.ranks]
    every = [ladder[low : low + length] for low in range(len(ladder) - length + 1)]
    return [run for run in every if len(set(run)) == length]


# Poker hands.


@remembered
def judged(ranks, suited, ranking, deck):
    """The value of at most a full hand with no wild card, given its ranks from the top down."""
    counts = Counter(ranks)
    by_count = tuple(sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True))
    readings = {SETS[tuple(counts[rank] for rank in by_count if counts[rank] > 1)]: by_count}
    if len(ranks) == ranking.size:
        tops = [run[-1] for run in runs(len(ranks), deck) if set(run) == set(ranks)]
        if suited:
            readings[Category.FLUSH] = ranks
        if tops:
            readings[Category.STRAIGHT] = (max(tops),)
        if suited and tops:
            readings[Category.STRAIGHT_FLUSH] = (max(tops),)
        if suited and ACE in tops:
            readings[Category.ROYAL_FLUSH] = (ACE,)
    order = ranking.order
    return max((order.index(name), by) for name, by in readings.items() if name in order)


def readings(hand, ranking, deck, suits):
    """(value, the cards as they play) for each substitution in at most a full hand."""
    for bug_fills in (False, True) if deck.bug else (False,):
        for faces in substitutions(hand, deck, suits, bug_fills):
            ranks = tuple(sorted((face.rank for face in faces), reverse=True))
            suited = faces[0].suit != NO_SUIT and all(face.suit == faces[0].suit for face in faces)
            value = judged(ranks, suited, ranking, deck)
            if not bug_fills or ranking.order[value[0]] in BUG_FILLS:
                yield value, faces


@remembered
def hand_value(hand, ranking, deck):
    held = [card for card in hand if not deck.is_wild(card)]
    if not held and len(hand) == 5 and Category.FIVE_WILDS in ranking.order:
        return ranking.order.index(Category.FIVE_WILDS), (ACE,)
    # Only a flush looks at suits, so no suit but that of a card held can help a wild card.
    suit = suit_of(held[0]) if held else 0
    return max(value for value, _ in readings(hand, ranking, deck, [suit]))


def full_hands(cards, ranking):
    return combinations(sorted(cards), min(len(cards), ranking.size))


@remembered
def best_value(cards, ranking, deck):
    """The value of the best poker hand among a tuple of cards."""
    if not cards:
        return NO_HAND
    return max(hand_value(hand, ranking, deck) for hand in full_hands(cards, ranking))


@remembered
def longest_flush(cards, deck):
    """The value of a tuple of cards where the longest suit wins: (its length, its ranks)."""
    flushes = (
        sorted((face.rank for face in faces if face.suit == suit), reverse=True)
        for suit in range(deck.suits)
        for faces in substitutions(cards, deck, [suit], bug_fills=True)
    )
    return max((len(ranks), tuple(ranks)) for ranks in flushes)


# Pay lines.


def covers(pattern, cards, ranking, deck, zones=frozenset(Zone)):
    """Whether a pattern covers the cards, which are one hand or a dict of hands by `Zone`.

    It is about the cards in `zones`, unless it names others.
    """
    by_zone = cards if isinstance(cards, dict) else {Zone.PLAYER: cards}
    hand = tuple(sorted(card for zone in zones for card in by_zone.get(zone, ())))

    def inner(part, without=lambda card: False, deck=deck, zones=zones):
        left = {zone: [c for c in some if not without(c)] for zone, some in by_zone.items()}
        return covers(part, left, ranking, deck, zones)

    match pattern:
        case p.Grades(grades):
            return bool(hand) and grade_of(best_value(hand, ranking, deck)) in grades
        case p.Band():
            return in_band(best_value(hand, ranking, deck), pattern)
        case p.Made(made):
            return inner(made) and is_made(pattern, hand, ranking, deck)
        case p.Wilds(count, None):
            return sum(map(deck.is_wild, hand)) >= count
        case p.Wilds(count, rank):
            return sum(card not in JOKERS and rank_of(card) == rank for card in hand) >= count
        case p.Natural(made, plain_ranks):
            tame = replace(deck, wild_ranks=())
            if plain_ranks and inner(made, without=tame.is_wild, deck=tame):
                return True
            return inner(made) and inner(made, without=deck.is_wild)
        case p.Wild(made):
            return inner(made) and not inner(made, without=deck.is_wild)
        case p.On(named, part):
            return inner(part, zones=named)
        case p.AllOf(parts):
            return all(map(inner, parts))
        case p.AnyOf(parts):
            return any(map(inner, parts))
        case p.Not(part):
            return not inner(part)
    return can_fill(pattern, hand, deck)


def is_made(pattern, cards, ranking, deck):
    """Whether some way of making the best hand has the suits and the kicker asked for."""
    best = best_value(cards, ranking, deck)
    category = ranking.order[best[0]]
    if category == Category.FIVE_WILDS:
        return pattern.kickers is None
    for hand, group in product(full_hands(cards, ranking), pattern.suits):
        for value, faces in readings(hand, ranking, deck, group):
            if value != best:
                continue
            ranks, kickers = [face.rank for face in faces], []
            if category in SETS.values() and category != Category.HIGH_CARD:
                kickers = [rank for rank in ranks if ranks.count(rank) == 1]
            making = [face for face in faces if face.rank not in kickers]
            kicks = pattern.kickers is None or max(kickers, default=None) in pattern.kickers
            if kicks and all_in(making, pattern.suits):
                return True
    return False


@remembered
def can_fill(part, cards, deck):
    """Whether some substitution gives the cards what a part asks for."""
    groups = part.suits if p.suit_words([part]) else [()]
    bug_fills = isinstance(part, p.Flush | p.Straight | p.AllCards)
    hands = (faces for group in groups for faces in substitutions(cards, deck, group, bug_fills))
    return any(shows(part, faces, deck) for faces in hands)


def shows(part, faces, deck):
    """Whether cards with no wild one among them have what a part asks for."""

    def ranks_by_group(suits):
        for group in suits:
            within = faces if suits == p.ANY_SUITS else [f for f in faces if f.suit in group]
            yield tuple(sorted((face.rank for face in within), reverse=True))

    def fits(face, slot):
        return face.rank in slot.ranks and all_in([face], frozenset({slot.suits}))

    match part:
        case p.Named(slots, suits):
            useful = [face for face in faces if any(fits(face, slot) for slot in slots)]
            fillings = permutations(useful, len(slots))
            return any(all(map(fits, some, slots)) and all_in(some, suits) for some in fillings)
        case p.Flush(length, suits, top):
            return any((len(ranks), ranks) >= (length, top) for ranks in ranks_by_group(suits))
        case p.Straight(length, suits):
            tries = product(runs(length, deck), ranks_by_group(suits))
            return any(set(run) <= set(ranks) for run, ranks in tries)
        case p.Sets(count, size, suits):
            held = (Counter(ranks).values() for ranks in ranks_by_group(suits))
            return any(sum(n >= size for n in copies) >= count for copies in held)
        case p.Total(totals):
            points = [11 if face.rank == ACE else min(face.rank + 2, 10) for face in faces]
            while sum(points) > 21 and 11 in points:
                points[points.index(11)] = 1
            return sum(points) in totals
        case p.AllCards(suits):
            return all_in(faces, suits)
    raise TypeError(f"the twin does not know {part}")


def kind_of(patterns, cards, rules, deck):
    """The bit mask of the patterns that cover one hand, or a dict of hands, under `TableRules`."""
    zones = rules.usual_zones if isinstance(cards, dict) else frozenset(Zone)
    covered = (covers(pattern, cards, rules.ranking, deck, zones) for pattern in patterns)
    return sum(1 << place for place, is_covered in enumerate(covered) if is_covered)


def without(cards, taken):
    left = list(cards)
    for card in taken:
        left.remove(card)
    return left


def every_deal(cards, sizes):
    """(a tuple of hands of these sizes, its number of ways). Copies of a card count apart."""
    if not sizes:
        yield (), 1
        return
    for hand, ways in Counter(combinations(sorted(cards), sizes[0])).items():
        for others, more_ways in every_deal(without(cards, hand), sizes[1:]):
            yield (hand, *others), ways * more_ways


@lru_cache(maxsize=256)
def count_kinds(patterns, rules, deck):
    """The deals of each kind, with the cards unordered within each group."""
    kinds = Counter()
    groups = rules.groups or Sizes(player=rules.cards)
    for hands, ways in every_deal(deck.cards, [groups[zone] for zone in Zone]):
        cards = dict(zip(Zone, hands, strict=True)) if rules.groups else hands[0]
        kinds[kind_of(patterns, cards, rules, deck)] += ways
    return kinds


def paying_line(table, kind, deck):
    """Of the lines that cover a kind, those with a narrower one inside give way. Of the rest, the
    highest pay wins, and then the first listed. In a draw game four deuces outrank any pay."""
    covering = [place for place in range(len(table.lines)) if (kind >> place) & 1]

    rules, patterns = table.rules, table.patterns

    def is_narrower(inner, outer):
        if isinstance(patterns[inner], p.Grades) and isinstance(patterns[outer], p.Grades):
            return patterns[inner].grades < patterns[outer].grades
        dealable = [
            other
            for cards in range(rules.fewest_cards or rules.cards, rules.cards + 1)
            for other in count_kinds(patterns, replace(rules, cards=cards), replace(deck, dead=()))
        ]
        narrow, wide = ({k for k in dealable if (k >> place) & 1} for place in (inner, outer))
        return narrow < wide

    def claim(line):
        asked = line.hands.parts if isinstance(line.hands, p.AllOf) else [line.hands]
        wild_set = any(isinstance(part, p.Wilds) and part.count >= 4 for part in asked)
        return wild_set and rules.wild_sets_rank_first, line.net, -line.listed

    standing = [
        table.lines[place]
        for place in covering
        if not any(is_narrower(other, place) for other in covering if other != place)
    ]
    return max(standing, key=claim, default=None)


def line_for(table, cards, deck):
    """The line that pays one hand, or a dict of hands by `Zone`; None if no line covers it."""
    return paying_line(table, kind_of(table.patterns, cards, table.rules, deck), deck)
