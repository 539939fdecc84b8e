"""Marks that a writer may use or leave out, and the ways to link two clauses."""

from stylomask.rewriting.rules.constructions.patterns import Rules

PUNCTUATION = Rules(
    [
        ("^[^,]{25,}W", " ", "(?:but|yet) CLAUSE", ", "),
        ("STATED(?<!,.*)W", " ", "and (?:PRON|it|there) MID(?:VERB)", ", "),
        ("^(?:(?!REACH)[^,])+W", ", ", "(?:and|but) (?!W,)[^,]+$", " "),
        ("POSITIVE(?<!,.*)W", ", ", "(?:because|rather than) [^,]+$", " "),
        ("W", " ", "(?:although|even though|whereas) [^,]+$", ", "),
        ("NOUN", " ", "(?:rather than|instead of|especially|including) [^,]{12,}$", ", "),
        ("(?<!OPEN(?:W ){0,3})(?:NOUN|ADJ), (?:(?:ADJ|N) )?(?:NOUN|ADJ)", ", ", "(?:and|or) (?!CLAUSE)[^,]+$", " "),
        ("(?:PREP|BE|VERB) BARE(?:, BARE)+", " ", "(?:and|or) BARE[.,;](?! and| or)", ", "),
        ("OPEN(?:in|on|by|at|during|for|after) (?:W ){0,2}(?:NOUN|NUM)", " ", "(?:PRON|the|there|it) (?![^,]*,)", ", "),
        ("OPEN(?:in|by|at|during) (?!fact|addition)(?:W ){0,2}(?:NOUN|NUM)", ", ", "(?:PRON|the|it) [^,]+$", " "),
        ("OPEN(?:thus|then|now|today|yesterday|sometimes|eventually|suddenly|recently|later)", ", ", "SUBJECT", " "),
        (
            "OPEN(?:thus|therefore|today|yesterday|eventually|suddenly|recently|later|also|finally)",
            " ",
            "SUBJECT",
            ", ",
        ),
        ("^[^,(]+NOUN", ', ((?:ASIDE) [^,;()"]+), ', "(?:AUX|VS|VED) [^,]+$", r" (\1) | - \1 - "),
        (
            "^[^(]+NOUN",
            r", ((?:such as|especially|particularly) (?:(?!VERB|, PREP)[^;()\".])+)",
            "STOP",
            r" (\1)| - \1",
        ),
        ("NOUN", r" \(((?:ASIDE) [^,;()]+)\)", "STOP", r", \1"),
        ("NOUN", r" \(((?:ASIDE) [^,;()]+)\) ", "AUX|VS", r", \1, "),
        ("^[^-]+W", " - ", "(?:a|an|one|such as|including) [^-,]+$", ", "),
        ("W", "!", "$", "."),
    ],
    ASIDE="which|who|whose|such as|including|especially|particularly|also known as|known as",
    SUBJECT="(?:PRON|the|there|it|this|my) ",
)

LINKS = Rules(
    [
        ("STATED", ", and ", "CLAUSE", "; |. "),
        ("STATED(?<!,|REACH.*)", " and ", "(?:PRON|there|it) MID(?:VERB)", "; |. "),
        (
            "STATED",
            ", and ",
            "(?:it|they|this|there|he|she|NP) (?:is|are|has|have|can) (?!.*also)",
            ". Also, |. In addition, ",
        ),
        ("STATED(?<!NOT.*)", "(?:,|(?<!REACH.*)) but ", "CLAUSE", ". However, |; however, |. But |. Yet |, although "),
        (
            "STATED(?<=NOT.*)",
            "(?:,|(?<!REACH.*)) but ",
            "(?!it is|it was|rather)CLAUSE",
            ". However, |; however, |. But ",
        ),
        (
            "STATED",
            ", so ",
            "(?!(?:W ){1,3}(?:MODAL|cannot))CLAUSE",
            ". So |; therefore, |. As a result, |, and so |. Thus, ",
        ),
        (
            "STATED(?<!(?:NOT|REACH).*)(?<!(?:ADV|just|only|all|BE|,))",
            " because ",
            "CLAUSE[^,]*$",
            ". This is because |. That is because ",
        ),
        ("STATED", ", (?:although|though) ", "CLAUSE[^,]*$", ", but |. However, "),
        ("STATED", "; ", "(?!however|therefore|thus)CLAUSE[^;]*$", ". "),
        ("STATED", "[;,] however,? ", "CLAUSE[^;]*$", ", but |. However, |, yet "),
        ("STATED", "; (?:therefore|thus),? ", "CLAUSE[^;]*$", ", so |. As a result, "),
        ("STATED", " - ", "(?:PRON|it|there) AUX[^-]*$", ". |; "),
        (
            "^i MID(?:VED) (?:(?!REACH|AUX|VED|PRON|[,;]).)+",
            " and ",
            "(?:then )?VED (?:DET|to|it|some|up|out)",
            ", and I ",
        ),
        (
            "^we MID(?:VED) (?:(?!REACH|AUX|VED|PRON|[,;]).)+",
            " and ",
            "(?:then )?VED (?:DET|to|it|some|up|out)",
            ", and we ",
        ),
        ("^i MID(?:VERB) (?:(?!REACH|NOT|PRON|[,;]).)+", ",? and i ", "(?:VED|AUX) (?!NOT)", " and "),
        ("^we MID(?:VERB) (?:(?!REACH|NOT|PRON|[,;]).)+", ",? and we ", "(?:VED|AUX) (?!NOT)", " and "),
        ("STATED(?<!REACH.*)", ",? and then ", "PRON VED", ". Then |. After that, "),
    ]
)
