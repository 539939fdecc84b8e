"""Connectives and adverbs."""

from stylomask.rewriting.rules.constructions.patterns import Rules

CONNECTIVES = Rules(
    [
        ("^", "however,", " (?!W,)", "but|yet|nevertheless,|even so,|that said,|still,"),
        ("^", "but|yet", " CLAUSE(?!.*[?])", "however,|but|yet|still,"),
        ("^[^,]+, ", "however", ",[^,]+$", "though"),
        ("^[^,]+, ", "though", ",[^,]+$", "however"),
        (
            "OPEN",
            "(?:thus|therefore|hence|consequently|as a result),?",
            " CLAUSE",
            "thus,|therefore,|hence,|so|as a result,|consequently,",
        ),
        ("(?:and|AUX|is|are) ", "thus|therefore|hence|consequently", " (?!far)W", "thus|therefore|consequently"),
        (", ", "thus|thereby", " VING", "thus|thereby"),
        (
            "OPEN",
            "(?:also|additionally|moreover|furthermore|in addition|further),",
            " ",
            "also,|additionally,|moreover,|furthermore,|in addition,",
        ),
        (
            "^",
            "((?:PRON|it|there|this|NP)(?: AUX)?) also",
            " (?!NOT)(?:VERB|DET|be|ADJ)(?!.*[?])",
            r"in addition, \1|moreover, \1|additionally, \1|furthermore, \1",
        ),
        (
            "^",
            "(?:also|additionally|moreover|furthermore|in addition), ((?:PRON|it|there|this|NP) (?:is|are|was|were"
            "|can|will|may))",
            " (?!NOT|also)",
            r"\1 also",
        ),
        (
            "^",
            "(?:also|additionally|moreover|furthermore|in addition), (PRON|it|this|NP)",
            " (?:VS|VED) (?!by)",
            r"\1 also",
        ),
        ("^", "(?:however|yet|but),? (this|NP)", " (?:AUX|VS)(?![^.]*[,?])", r"\1, however,"),
        ("^", "(for example|for instance|therefore|in fact), (NP)", " (?:AUX|VS)(?![^.]*[,?])", r"\2, \1,"),
        ("OPEN", "in fact,|indeed,", " ", "in fact,|indeed,"),
        ("OPEN", "in other words,", " ", "that is,|put another way,"),
        (
            "OPEN",
            "on the other hand,|in contrast,|by contrast,",
            "(?<!one hand.*) ",
            "by contrast,|in contrast,|on the other hand,",
        ),
        ("OPEN", "(?:because of|due to) this,", " ", "as a result,|for this reason,|therefore,"),
        ("OPEN", "in conclusion,|to conclude,", " ", "in conclusion,|to conclude,"),
        ("OPEN", "then,?", " PRON VED", "after that,|next,"),
        (
            "OPEN",
            "while",
            " (?:this|it|there|NP) (?:may|might|can|(?:is|are) (?!VING|in |on |at |being|still))[^,]*,",
            "although|though|even though",
        ),
        (
            "OPEN",
            "since",
            " (?:PRON|it|there|NP) (?:is|are|do|does|can|cannot|will)[^,]*,(?!.*(?:has|have))",
            "because|as|given that",
        ),
        ("OPEN", "because", " CLAUSE[^,]*,", "since"),
        ("(?<!(?:as|even) )(?:OPEN|, |W )", "although|even though", " CLAUSE", "although|though|even though"),
        (
            "POSITIVE(?<!ADV|just|only|BE|all)",
            ",? because",
            " (?:PRON|it|there|NP) (?:is|are|do|does|can|cannot|will|would|VS)",
            ", since|, as",
        ),
        ("W ", "as long as", " CLAUSE(?<!for as long as .*)", "so long as|provided that"),
        ("(?:is|are|was|were|be|been) ", "actually", " ", "in fact"),
        ("(?:is|are|was|were) ", "in fact", " ", "actually"),
        ("(?:a|BE) ", "very", " (?!few|first|same|last|own|best|much|little|next|least|real)(?![aeiou])ADJ", "really"),
        (
            "(?:a|BE) ",
            "very",
            " (?:effective|successful|influential|unlikely|likely|complex|competitive|controversial|sensitive"
            "|specific|popular)",
            "highly",
        ),
        (
            "(?:is|are|was|were|be) ",
            "simply|merely|just",
            " (?:a|an|one) (?!little|bit|few|matter)",
            "simply|merely|just",
        ),
        ("(?:PRON|AUX|not|to|than) ", "simply|merely", " (?:V|VS|VED|VING) (?!not)", "simply|merely|just"),
        ("(?:PREP|BE|VS|VED|V) ", "only", " (?:a few|a small|a single|NUM|one|two|three)", "just"),
        ("(?:AUX|PRON|NS|it) ", "sometimes", " ", "at times|occasionally"),
        (
            "(?:AUX|PRON|NS|it) ",
            "generally|usually|typically|normally",
            " (?:V|VS|VED|AUX)",
            "generally|usually|typically",
        ),
        ("(?:AUX|PRON|and) ", "again", " (?:V|VS|VED)", "once again|once more"),
        ("(?<!(?:and|NOT.*|once|over|yet|then|again) )", "again", "STOP", "once more|once again"),
        ("POSITIVE(?:NOUN)", " as well", "STOP", ", too"),
        (
            "(?<!(?:not|very|or) )",
            "nearly|almost",
            " (?:all|every|no|any|always|never|entirely|completely|identical|impossible)(?<!nearly (?:no|any|never))",
            "almost|virtually|practically",
        ),
        ("", "and so on|and so forth", "[.,]", "and so on|and so forth"),
    ],
)
