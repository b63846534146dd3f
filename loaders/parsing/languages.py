"""The English name of a language, which databases give as a name or as an ISO 639 code."""

from functools import lru_cache

from .values import split_items

_CODES = (
    "Afrikaans af afr, Arabic ar ara, Bosnian bs bos, Bulgarian bg bul, Catalan ca cat, "
    "Chinese zh chi zho, Croatian hr hrv, Czech cs cze ces, Danish da dan, Dutch nl dut nld, "
    "English en eng american british, Estonian et est, Finnish fi fin, French fr fre fra, "
    "German de ger deu ngerman, Greek el gre ell, Hebrew he heb, Hindi hi hin, Hungarian hu hun, "
    "Icelandic is ice isl, Indonesian id ind, Italian it ita, Japanese ja jpn, Korean ko kor, "
    "Latin la lat, Latvian lv lav, Lithuanian lt lit, Malay ms may msa, Norwegian no nb nor nob, "
    "Persian fa per fas, Polish pl pol, Portuguese pt por, Romanian ro rum ron, Russian ru rus, "
    "Serbian sr srp, Slovak sk slo slk, Slovenian sl slv slovene, Spanish es spa, Swedish sv swe, "
    "Thai th tha, Turkish tr tur, Ukrainian uk ukr, Vietnamese vi vie"
)
_NAMES = {code: row.split()[0] for row in _CODES.split(",") for code in row.split()[1:]}
_UNKNOWN = ("", "und", "unspecified", "undetermined", "unknown")


@lru_cache(maxsize=2**10)
def language_name(cell: str) -> str:
    """The first language of a list. One that is not in the table stays as it is written."""
    first = next(iter(split_items(cell, ";|\n,/")), "").lower()
    code = first.replace("_", "-").partition("-")[0]  # "en-GB"
    return "" if code in _UNKNOWN else _NAMES.get(code) or first.title()
