"""What the model is asked, rung by rung. A sentence goes down to the next rung only if nothing has passed."""

from dataclasses import dataclass

from stylomask.methods.blend.steering import Freedom
from stylomask.models.chat import Prompt


@dataclass(frozen=True)
class Style:
    name: str
    prompt: Prompt
    freedom: Freedom
    temperature: float = 0.7
    latitude: float = 3.0


@dataclass(frozen=True)
class Rung:
    """How many replies to ask for in each style. With `by_clause`, each clause is sent on its own.

    A sentence that still has nothing may take an unlisted synonym with this `confidence` or more.
    """

    counts: tuple[tuple[Style, int], ...]
    confidence: float
    by_clause: bool = False


@dataclass(frozen=True)
class Ladder:
    """The `rungs` are for the sentences that rules cannot reword.

    `for_all` comes before the rules. A small model's replies seldom pass, so without `always_asks` it is only for a
    server.
    """

    for_all: Rung
    rungs: tuple[Rung, ...]
    always_asks: bool = False


REORDERED = Style(
    "reordered",
    Prompt(
        "Reorder each sentence. Keep its words and its exact meaning.",
        (
            (
                "The council closed the library in May because the roof was leaking.",
                "Because the roof was leaking, the council closed the library in May.",
            ),
            ("Why did nobody check [A] before my launch?", "Before my launch, why did no one check [A]?"),
            (
                "I was tired, but I finished the letter and we posted it on Friday.",
                "Although I was tired, I finished the letter. On Friday, we posted it.",
            ),
            (
                "One of the biggest problems with the plan is its cost.",
                "Its cost is among the plan's biggest problems.",
            ),
            (
                "A strike, which began at noon, delayed the ferry.",
                "The ferry was delayed by a strike that began at noon.",
            ),
        ),
    ),
    Freedom(synonym=0.0, opening=3.0, copying=1.0),
    latitude=4.0,
)
REWORDED = Style(
    "reworded",
    Prompt(
        "Reword each sentence, using close synonyms. Keep every detail.",
        (
            (
                "It is evident that the majority of tenants were not informed of the increase.",
                "It is clear that most tenants were not told about the increase.",
            ),
            (
                "Went to see Omar yesterday and we began fixing his bike, which took forever.",
                "Went to visit Omar yesterday, and we started repairing his bike. That took forever.",
            ),
            (
                "How can I get a refund from [A] if the shop has shut?",
                "How can I obtain a refund from [A] if the store has closed?",
            ),
        ),
    ),
    Freedom(synonym=1.0, opening=0.0, copying=1.0, fenced=False),
    temperature=0.9,
)
RETOUCHED = Style(
    "retouched",
    Prompt(
        "Copy each sentence, changing one or two words to others that mean the same.",
        (
            (
                "The staff gave us a quick answer about the bill.",
                "The staff gave us a fast reply about the bill.",
            ),
            ("Is it hard for me to find [A] by myself?", "Is it difficult for me to locate [A] by myself?"),
            (
                "Bought a big lamp, which is now in the hall.",
                "Purchased a large lamp that is now in the hall.",
            ),
            (
                "Tell Mia that I will stay until the show ends.",
                "Tell Mia I will remain until the show finishes.",
            ),
        ),
    ),
    Freedom(synonym=2.0, opening=0.0, copying=2.0, fenced=False),
    temperature=1.0,
    latitude=4.0,
)

LADDERS = {
    "quick": Ladder(Rung(((REORDERED, 1),), 1.0), ()),
    "normal": Ladder(Rung(((REORDERED, 2),), 1.0), (Rung((), 0.7), Rung(((REORDERED, 2),), 0.5, by_clause=True))),
    "thorough": Ladder(
        Rung(((REORDERED, 5), (REWORDED, 4)), 1.0),
        (
            Rung(((REORDERED, 4), (REWORDED, 5)), 0.8, by_clause=True),
            Rung(((RETOUCHED, 8),), 0.5, by_clause=True),
        ),
        always_asks=True,
    ),
}
