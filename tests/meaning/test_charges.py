import pytest

from stylomask.meaning.check import rule_findings


@pytest.mark.parametrize(
    ("original", "rewritten", "flagged"),
    [
        ("The manager falsified the records.", "The manager altered the records.", ["falsified"]),
        ("He falsified the logs and bullied staff.", "He altered the logs and bullied staff.", ["falsified"]),
        ("He lied to the board.", "He told the board a lie.", []),
        ("The test gave false positives.", "The test gave spurious positives.", []),
        ("He stole the money.", "He took the money.", ["stole"]),
        ("The manager falsified the records.", "The manager forged the records.", []),
    ],
)
def test_a_softened_accusation_is_a_certain_finding(original, rewritten, flagged):
    assert [original[found.start : found.end] for found in rule_findings(original, rewritten)] == flagged
