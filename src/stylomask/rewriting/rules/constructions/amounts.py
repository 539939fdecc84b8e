"""Quantifiers and determiners."""

from stylomask.rewriting.rules.constructions.patterns import Rules

AMOUNTS = Rules(
    [
        (
            "(?<!(?:as|how|so|too|very|great|good|DET|not|that|OWNER) )",
            "many",
            " (?!more|times|years)(?:ADJ )?NS",
            "numerous|a lot of|lots of|a large number of",
        ),
        (
            "(?<!(?:DET|quite|not) )",
            "numerous|a lot of|lots of|a (?:large|great) number of",
            " (?:ADJ )?NS",
            "many|numerous",
        ),
        ("(?<!(?:DET|quite|not) )", "a lot of", " (?:the|these|those|them|us|my|our) (?:(?:ADJ )?NS|AUX)", "many of"),
        (
            "(?<!(?:DET|OWNER|last|past|next|first) )",
            "several",
            " (?!hundred|thousand|million|dozen)(?:ADJ )?NS",
            "a number of",
        ),
        ("", "a number of", " (?:ADJ )?NS", "several"),
        ("(?<!(?:the|at|for) )", "most(?: of)?", " (?:(?<=of )DET (?!time)|(?<!of )NS)", "the majority of"),
        ("", "(?:the|a) majority of", " DET", "most of"),
        ("", "the majority of", " (?:ADJ )?NS", "most"),
        ("(?<!(?:as|how|so|too|very|not|that) )", "much of", " DET", "a great deal of|a lot of|a large part of"),
        (
            "(?:OPEN|PREP |V |VS |VED )(?<!(?:at|after|above) )all",
            " ",
            "(?:the|these|those|his|her|their|my|our|its) (?!time|way|same|more|while|best)(?:ADJ )?NOUN",
            " of ",
        ),
        ("(?:all|both)", " of ", "(?:the|these|those|his|her|their|my|our|its) (?:ADJ )?NOUN", " "),
        (
            "(?<!(?:not|almost|nearly|virtually|and|DET|for) )",
            "every",
            " (?!day|time|way|sense|single|bit|right|reason|effort|other)(?:ADJ )?N(?! NOUN)",
            "each",
        ),
        ("(?:OPEN|PREP )", "these", " (?!days|years|times|pages|words|lines)(?:ADJ )?NS", "those"),
        ("(?:OPEN|PREP )", "this", " (?:POINTED)(?! NOUN)(?! that)", "that"),
        ("OPEN", "this", " MID(?:VS|VED|can|would|could|may|will|has|had) (?!me|my)", "that"),
        ("(?:is|are|was|were|be|as) ", "one of the", " (?:most|~est|few|first|main|major|leading) ", "among the"),
        ("", "a (?:wide )?variety of", " (?:ADJ )?NS", "a range of"),
        ("(?<!DET )", "various", " (?:ADJ )?NS", "a variety of|a range of"),
        (
            "(?:a|this|that|any|what|one|some|same|different|new|another|particular) ",
            "type of|kind of|sort of",
            " (?:ADJ )?N",
            "type of|kind of|sort of",
        ),
        ("", "types of|kinds of|sorts of", " (?:ADJ )?NOUN", "types of|kinds of|sorts of"),
        ("(?:NOUN|he|she|it) ", "does not have (?:a|any)", " (?!lot|more|great|single)(?:ADJ )?NOUN", "has no"),
        (
            "there (?:is|was) ",
            "no",
            " (?!longer|more|one|doubt|way|need|such|question|denying|telling|point)(?:ADJ )?N",
            "not any",
        ),
    ],
    POINTED="idea|process|approach|theory|method|problem|issue|view|belief|concept|notion|fact|situation|system"
    "|argument|claim|question|type|kind|sort|information|change|decision|event|experience|model|practice|policy|law"
    "|relationship|reason|goal|strategy|technique|trend|phenomenon|statement|period|group|movement|knowledge|plan",
)
