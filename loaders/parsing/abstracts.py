"""Takes placeholders and copyright notices out of abstracts."""

import re

NOTICE_LENGTH = 700
"""How far from an abstract's start or end a notice may reach. Some quote a whole licence."""

_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?(?: for this \w+)?|abstract"
    r"|(?:abstract )?(?:is )?(?:not available|unavailable|missing)|n/?a|none|null)\W*",
    re.IGNORECASE,
)
_SIGN = r"(?:[©ⓒ]|\([Cc]\))"
_NOTICE = re.compile(
    rf"\(Psyc(?:INFO|Info) Database Record"
    r"|(?:[©ⓒ]|\(C\)|\(c\)(?= ?\d{4},? [A-Z])),? ?(?:Copyright )?(?:19|20)\d\d(?!\d)"
    rf"|(?:Crown )?(?i:copyright):? ?(?:{_SIGN}|(?:19|20)\d\d\b)"
    r"|(?:^|(?<=[.!?)\]\"”] )|(?<=[.!?]))(?:[©ⓒ]"
    r"|\([Cc]\) ?(?:The Authors?|Authors?|Springer|Elsevier|RSNA|(?:19|20)\d\d)\b"
    r"|\([Cc]\) [^.]{0,80}[Aa]ll rights reserved|Copyright (?:is held|held|by|[Tt]he Author)"
    r"|Author\(s\) retain copyright"
    r"|Published by (?:Elsevier|AIP|Oxford|Wiley|John Wiley|Springer|BMJ|IOP|the American)"
    r"|This article is protected by copyright|All rights reserved)"
    r"| [©ⓒ](?=[^.]{0,80}(?:19|20)\d\d)"
)
# A notice before the abstract ends at a full stop, or with no space at all: "Elsevier LtdBees…".
_NOTICE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bCo)(?<!\bet al)\.(?= ?[A-Z\d])|(?<=B\.V)\.|(?<=Ltd|Inc)(?=[A-Z])"
    r"|(?<=Authors|Society)(?=[A-Z])"
)
# A sentence that starts like this still belongs to the notice.
_MORE_NOTICE = re.compile(
    r" ?(?:All rights reserved|Published by|Publishing services|KGaA|Licensee|Weinheim"
    r"|This is an open.access|This article is (?:distributed|licensed|an open))",
    re.IGNORECASE,
)


def clean_abstract(text: str) -> str:
    if len(text) < 60 and _PLACEHOLDER.fullmatch(text):
        return ""
    if not _may_have_notice(text[:20] + text[-NOTICE_LENGTH:]):
        return text
    if _NOTICE.match(text):
        text = _after_opening_notice(text)
    closing = _NOTICE.search(text, max(0, len(text) - NOTICE_LENGTH))
    text = text[: closing.start()].rstrip() if closing else text
    return "" if len(text) < 60 and _PLACEHOLDER.fullmatch(text) else text


def _may_have_notice(text: str) -> bool:
    """A quick test, which spares most abstracts the slow pattern."""
    signs = "©" in text or "ⓒ" in text or ("(" in text and "(c)" in text.lower())
    return signs or "right" in text or "RIGHT" in text or "Published by" in text


def _after_opening_notice(text: str) -> str:
    for end in _NOTICE_END.finditer(text, 0, NOTICE_LENGTH):
        if not _MORE_NOTICE.match(text, end.end()):
            return text[end.end() :].lstrip()
    return text
