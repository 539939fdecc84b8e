"""Very common words, in the frames that leave them one sense."""

from stylomask.methods.blend.patterns import Rules

COMMON_WORDS = Rules(
    [
        ("(?:many|some|these|those|other|for|of|to|that) ", "people", " (?:who|AUX|V|to V)", "individuals"),
        ("(?<!DET )", "individuals", " (?:who|AUX|V|to V)", "people"),
        ("W ", "a person", " (?:who|is|can|has|to|with)", "an individual|someone"),
        ("W ", "an individual", " (?:who|is|can|has|to|with)", "a person"),
        (
            "in (?:a|an|the|this|such a) (?:(?!big|bad|good|small|little)ADJ |same )?(?<!in (?:a|the) )",
            "way",
            "[.,]| (?:that|as)",
            "manner|fashion",
        ),
        ("(?:large|significant|small|major|substantial) ", "part", " of DET", "portion"),
        ("(?:is|are|was|were|be|become|became|as)", " ", "part of", " a "),
        ("(?:is|are|was|were|be|become|became|as)", " a ", "part of", " "),
        ("BE MID", "seen|viewed|regarded", " as (?:DET|ADJ)", "seen|viewed|regarded"),
        (
            "(?:BE MID|NOUN,? |ADV )(?<!(?:well|best|better|also) )",
            "known as",
            " (?:NAME|the NAME)",
            "called|referred to as",
        ),
        ("(?:BE MID|NOUN,? )", "referred to as", " ", "called|known as"),
        ("(?:PRON|NS|to|MODAL|not) ", "see|view|regard", " (?:NP|it|them|this|him) as (?:DET|ADJ)", "see|view|regard"),
        ("(?:he|she|NOUN) ", "sees|views|regards", " (?:NP|it|them|this|him) as (?:DET|ADJ)", "sees|views|regards"),
        ("(?:PRON|NOUN) ", "saw|viewed|regarded", " (?:NP|it|them|this|him) as (?:DET|ADJ)", "saw|viewed|regarded"),
        ("(?:PRON|NS|to|MODAL|not) ", "get", " (?:more |very |really )?(?:FEELING)", "become"),
        ("(?:PRON|it|NOUN) ", "got", " (?:more |very |really )?(?:FEELING)", "became"),
        ("BE MID", "getting", " (?:more |very |really )?(?:FEELING)", "becoming"),
        (
            "(?:PRON|NOUN) MID",
            "got",
            " (?:a|an|the|my|this) (?:ADJ )?(?:letter|call|email|message|package|reply|response|invitation|card)",
            "received",
        ),
        ("(?:PRON|NOUN) MID", "got home", "[ ,.]", "arrived home|came home"),
        ("(?:he|she|NAME) MID", "said", " (?:that )?CLAUSE", "stated"),
        ("(?:he|she|NAME) MID", "says", " that CLAUSE", "states"),
        ("(?:keep|keeps|kept)(?<!DET W)", " ", "VING(?<!~thing)", " on "),
        ("(?:BE|seems) ", "different than", " NP(?:STOP)", "different from"),
        ("(?:PRON|NS|to|MODAL) ", "want", " to (?:V|be|have)(?<!(?:not|you|if|do|i) .*)", "wish"),
        ("(?:he|she|who|NAME) ", "wanted", " to (?:V|be|have)", "wished"),
        (
            "(?<!NOT.*)(?:PRON|PRON AUX) ",
            "really",
            " (?:want|need|like|love|enjoy|enjoyed|hope|believe|appreciate|miss|liked|wanted)",
            "truly",
        ),
        ("(?:PRON|NOUN) (?:am|is|are) ", "currently|presently", " VING", "now|at present"),
        ("(?:PRON|NOUN|was|were) ", "then", " VED", "subsequently"),
        ("(?:PRON|NOUN|was|were) ", "later|subsequently", " VED", "later|subsequently"),
        (
            "(?:VED|NOUN) ",
            "over the (?:last|past)",
            " (?:few |NUM |several )?(?:years|decade|decades|months|weeks|century)",
            "during the past|in the past",
        ),
        (
            "(?:NOUN|VED|V) ",
            "through",
            " (?:the|their|its|his|her) (?:ADJ )?(?:process|creation|development|application|introduction"
            "|implementation) of",
            "by means of|via",
        ),
    ],
    FEELING="angry|tired|sick|ill|bored|excited|frustrated|involved|upset|nervous|worse|harder|easier|confused|annoyed"
    "|difficult|interested|boring|clear|older|bigger|stronger",
)
