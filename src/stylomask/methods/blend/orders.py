"""A sentence's parts in another order, or under another link."""

from stylomask.methods.blend.patterns import Rules

_STOP = "[.]$"

ORDERS = Rules(
    [
        # A clause that opens the sentence.
        (
            "^",
            "(?:although|though|even though) ((?=CLAUSE)PART), (?:still |yet )?(?!but)",
            "CLAUSE(?!.*but)",
            r"\1, but |\1, yet |\1; however, ",
        ),
        (
            "^",
            "while ((?!.*while)(?:this|it|there|NP) (?:may|might|(?:is|are) (?!VING|PREP|being|still))PART), ",
            "CLAUSE(?!.*but)",
            r"\1, but ",
        ),
        ("^", "because ((?!of)PART), ", "CLAUSE(?!.*(?:so|[?]))", r"\1, so |\1; therefore, "),
        (
            "^",
            "((?:although|though|even though|despite|according to|unlike|regardless of) PART), (FREE)",
            _STOP,
            r"\2, \1",
        ),
        (
            "^",
            "((?:if|when|because|after|once|whenever|as soon as|in order to) (?!all|you)PART), (?!then)(SIMPLE)",
            _STOP,
            r"\2 \1",
        ),
        ("^", "(by VING PART), (SIMPLE)", _STOP, r"\2 \1"),
        # A phrase that opens it.
        ("^", "((?:in|by|on|since|until|around) (?:W ){0,2}(?:YEAR)),? (SIMPLE)", _STOP, r"\2 \1"),
        (
            "^",
            "((?:during|throughout|after|before|over|through|within|in|at) (?:the|this|these|his|her|my"
            "|their) (?!end|meantime|same|first)BARE(?: of NP)?), (SIMPLE)",
            _STOP,
            r"\2 \1",
        ),
        (
            "^",
            "(for example|for instance|however|unfortunately|of course), ((?:PRON|it|this|there|NP) AUX)",
            " (?!not)[^,?]+$",
            r"\2, \1,",
        ),
        ("^", "(for example|for instance|however), (SIMPLE)", _STOP, r"\2, \1"),
        # A clause or a phrase that closes it.
        ("^", "(FREE),? ((?:although|even though|despite|according to|regardless of) NEW)", _STOP, r"\2, \1"),
        (
            "^",
            "(SIMPLE)(?<!ADV|only|just|even|as|BE|VS|VED|V|PREP),? ((?:if|when|because|whenever|in order to) NEW)",
            _STOP,
            r"\2, \1",
        ),
        ("^", "(SIMPLE)(?<=NOUN|it|them) (by VING NEW)", _STOP, r"\2, \1"),
        (
            "^",
            "((?:PRON|NP) MID(?:VED|was VED|were VED) (?:(?:PREP )?NP )?)((?:in|on|by) (?:NAME )?YEAR)",
            _STOP,
            r"\2, \1",
        ),
        ("^", "(SIMPLE), (for example|for instance|however|of course|unfortunately)", _STOP, r"\2, \1"),
        # Who said it.
        (
            "^",
            "((?=CLAUSE)PART), ((?:he|she|they|NP) (?:said|says|added|argues|writes|explains))",
            _STOP,
            r"\2 that \1",
        ),
        ("^", "((?:he|she|they|NP) (?:said|says|argues|believes))(?: that)? ((?=CLAUSE)NEW)", _STOP, r"\2, \1"),
        # The voice, where the verb's two past forms are alike.
        ("^", "((?=DET|NAME)NP) (?:was|were) (~ed) by ((?=the|my|his|her|our|their)NP(?<!WHEN))", _STOP, r"\3 \2 \1"),
        # A second verb, given its own sentence.
        (
            "^(?=(?:he|she|they|we|it) )",
            '(W) (MID(?:VED|VS|AUX) (?:(?!REACH|NOT|VERB|and|or|PRON|to V)[^,;:()"]){15,}),? and ',
            "(?:then )?(?:VED|VS|is|was|has|had) (?:DET|ADJ|it|them|him|to)",
            r"\1 \2, and \1 |\1 \2; \1 ",
        ),
    ],
    WHEN="~day|time|end|deadline|morning|afternoon|evening|night|weekend|summer|winter|spring|fall|amount|door|river"
    "|road|side|window|lake|sea|way|hour|week|month|year",
    YEAR=r"(?:1\d|20)\d\d[s]?.",
    PART=r'[^,;:()?!."]+',
    # A main clause whose subject does not point back to what will come after it.
    FREE="(?!he|she|it|they|this|these|his|her|its|their|but|and|so)(?=CLAUSE)(?:(?!but|although|however)[^,;:()?!.])+",
    SIMPLE="(?=FREE)(?:(?!REACH|NOT|and|or|but|so|as|than|only|to V|VING|him|them)[^,;:()?!.])+",
    # Words that point back to nothing, and so may come first.
    NEW="(?:(?!he|she|it|they|him|her|them|his|its|their|this|these|that|those|there|so|and|but|such)[^,;:()?!.])+",
)
