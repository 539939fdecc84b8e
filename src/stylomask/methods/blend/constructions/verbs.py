"""Helping verbs, and what follows a verb."""

from stylomask.methods.blend.patterns import Rules

VERBS = Rules(
    [
        ("(?:they|PLURAL) MID", "can", " (?:ADV )?FEAT", "are able to"),
        ("(?:he|she) MID", "can", " (?:ADV )?FEAT", "is able to"),
        ("(?:we|they|PLURAL) ", "cannot", " FEAT", "are unable to|are not able to"),
        ("(?:he|she|it) ", "cannot", " FEAT", "is unable to|is not able to"),
        ("", "(?:is|are|am) (?:unable|not able) to", " V", "cannot"),
        ("", "(?:was|were) (?:unable|not able) to", " V", "could not"),
        ("NOUN|PRON", " (?:has|have) the ability to", " V", " can"),
        ("(?:we|they|you) ", "(?:have|need) to", " (?!admit|say)V(?<!(?:if|do|not|what|that) .*)", "must"),
        ("(?:help|helps|helped|helping)(?<!DET W)", " to ", "V", " "),
        ("(?:help|helps|helped|helping)(?<!DET W)", " ", "(?!~ed)V (?:DET|ADJ|NOUN)", " to "),
        ("(?:seem|seems|seemed|appears|considered|deemed|proved)", " to be ", "ADJ(?! NOUN)", " "),
        ("(?:seem|seems|seemed|BE considered|BE deemed)", " ", "(?!likely|as|like)(?:ADJ(?! NOUN)|a |an )", " to be "),
        (
            "OPEN",
            "to",
            " (?!begin|start|sum|conclude|put|make matters|say|quote|illustrate|summarize|name)V [^,]+, CLAUSE",
            "in order to",
        ),
        (
            "(?:VED|VS|V|VING) (?:PREP )?NP(?<!WANT) (?<!(?:CONTROL|too|enough|it|how|there|from|what).*)",
            "to",
            " (?:PURPOSE) (?:DET|ADJ|NOUN|that)",
            "in order to|so as to",
        ),
        ("", "in an (?:effort|attempt) to", " V", "in an attempt to|in an effort to"),
        ("(?:is|are|was|were) ", "supposed to", " V", "meant to"),
        ("MODAL ", "(ADV(?<=~ly)) be", " VED", r"be \1"),
        ("MODAL ", "be (easily|quickly|readily|clearly|safely|simply)", " VED", r"\1 be"),
        ("", "(?:through|by) the use of", " ", "by using|by means of|through the use of"),
        ("(?:VED|NOUN|VS) ", "by using", " NP", "through the use of|by means of"),
        ("", "despite the fact that", " ", "even though|although"),
        ("(?<!BE )", "(?:due to|because of) the fact that", " ", "because"),
    ],
    # After these, "can" is neither leave nor risk.
    FEAT="find|afford|understand|achieve|solve|reach|remember|explain|learn|adapt|cope|survive|compete|identify|handle"
    "|recognize|distinguish|overcome|maintain|manage|communicate|improve|produce|create|predict|function|escape",
    PLURAL="people|students|children|individuals|users|readers|teachers|parents|workers|companies|patients",
    CONTROL="allow|allows|allowed|allowing|want|wants|wanted|ask|asks|asked|tell|tells|told|enable|enables|enabled"
    "|force|forces|forced|encourage|encourages|encouraged|require|requires|required|cause|causes|caused|lead|leads|led"
    "|help|helps|helped|expect|expects|expected|urge|urged|get|gets|got|take|takes|took|has|have|had|need|needs|for"
    "|use|uses|used|using|give|gives|gave|given|teach|teaches|taught|find|found|provide|provides|is|are|was|were",
    WANT="~ity|~ities|way|ways|right|power|need|desire|chance|attempt|attempts|effort|efforts|time|means|plan|plans"
    "|decision|freedom|ability|capacity|potential|reason|incentive|duty|order|will|permission|tendency|failure",
    PURPOSE="make|create|avoid|ensure|keep|protect|achieve|gain|prevent|improve|increase|reduce|maintain|get|obtain"
    "|provide|help|show|understand|determine|meet|save|promote|support|produce|find|build|preserve|explain|see",
)
