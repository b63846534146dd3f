"""The country at the end of an address. Names come from the Unicode CLDR, through Babel."""

import re
from functools import cache, lru_cache

from babel import Locale

from ..storage.keys import words_of

# Authors write their own country in these languages. English comes last, so that its names win.
LANGUAGES = ("de", "es", "fr", "it", "nl", "pt", "zh", "en")
NOT_COUNTRIES = ("EU", "EZ", "UN", "QO", "XA", "XB", "ZZ")

# What databases write, where the CLDR has another name.
OTHER_NAMES = {
    "AC": "Ascension Islan",
    "AE": "U Arab Emirates|UAE",
    "AG": "Antigua & Barbu",
    "BA": "Bosnia & Herceg",
    "BN": "Brunei Darussalam",
    "BY": "Byelarus",
    "CD": "Dem Rep Congo|Democratic Republic of the Congo|Democratic Republic Congo|DR Congo|Zaire",
    "CF": "Cent Afr Republ",
    "CG": "Rep Congo|Republic of the Congo|Congo",
    "CI": "Cote Ivoire|Ivory Coast",
    "CN": "Peoples R China|PRC",
    "CV": "Cabo Verde",
    "CW": "Neth Antilles|Netherlands Antilles",
    "CZ": "Czech Republic",
    "DE": "Fed Rep Ger|Ger Dem Rep|West Germany",
    "DO": "Dominican Rep",
    "FK": "Falkland Island",
    "GB": "England|Scotland|Wales|North Ireland|Northern Ireland|UK|Great Britain",
    "GE": "Rep of Georgia",
    "GQ": "Equat Guinea",
    "HK": "Hong Kong|Hong Kong SAR",
    "IR": "Islamic Republic of Iran",
    "KN": "St Kitts & Nevi|Saint Kitts and Nevis",
    "KP": "Democratic People's Republic of Korea",
    "KR": "Korea",
    "LA": "Lao PDR|Lao People's Democratic Republic",
    "LC": "Saint Lucia",
    "LY": "Libyan Arab Jamahiriya",
    "MK": "Macedonia",
    "MM": "Myanmar|Burma",
    "MN": "Mongol Peo Rep",
    "MO": "Macao|Macau",
    "PF": "Fr Polynesia",
    "PG": "Papua N Guinea",
    "PS": "Palestine",
    "RS": "Serbia Monteneg",
    "RU": "Russian Federation",
    "ST": "Sao Tome & Prin",
    "SY": "Syrian Arab Republic",
    "SZ": "Swaziland",
    "TC": "Turks & Caicos",
    "TR": "Turkey",
    "TT": "Trinid & Tobago",
    "TW": "Taiwan ROC|Taiwan Republic of China",
    "US": "USA|United States of America",
    "VC": "St Vincent",
    "VN": "Viet Nam",
}
# Addresses in the USA often end in the state.
STATES = (
    "Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|Florida|Hawaii|"
    "Idaho|Illinois|Indiana|Iowa|Kansas|Kentucky|Louisiana|Maine|Maryland|Massachusetts|Michigan|"
    "Minnesota|Mississippi|Missouri|Montana|Nebraska|Nevada|New Hampshire|New Jersey|New Mexico|"
    "New York|North Carolina|North Dakota|Ohio|Oklahoma|Oregon|Pennsylvania|Rhode Island|"
    "South Carolina|South Dakota|Tennessee|Texas|Utah|Vermont|Virginia|Washington|West Virginia|"
    "Wisconsin|Wyoming|Washington DC"
)
_STATE_AND_ZIP = re.compile(r"\b[A-Z]{2},? \d{5}(-\d{4})?\W*$")
_IN_THE_COUNTRY_GEORGIA = re.compile(r"Tbilisi|Batumi|Kutaisi|Telavi|Rep(ublic)? of Georgia", re.I)
_EMAIL = re.compile(r"(Electronic address|E-?mail):.*|\S+@\S+", re.I)
_LONGEST_NAME = 6  # words


def country_of(address: str) -> str:
    """The ISO 3166 alpha-2 code, or "" if the address does not end in a known name."""
    if "@" in address:
        address = _EMAIL.sub("", address)
    # Two parts, for "Korea, Republic of" and for a postcode that follows the country.
    parts = address.rsplit(",", 2)[-2:]
    code = _ending_country(parts[-1]) or _ending_country(",".join(parts))
    if code == "GE" and not _IN_THE_COUNTRY_GEORGIA.search(address):
        return "US"
    return code or ("US" if _STATE_AND_ZIP.search(address) else "")


def country_name(code: str) -> str:
    return _english_names().get(code, code).removesuffix(" SAR China")


@lru_cache(maxsize=100_000)
def _ending_country(text: str) -> str:
    """The longest name wins, so that Papua New Guinea is not Guinea, nor New Jersey Jersey."""
    words = _words(text)
    if words[-1:] == ["republic"] and "," in text:
        words.pop()
    endings = ("".join(words[-length:]) for length in range(_LONGEST_NAME, 0, -1))
    return next((_codes()[ending] for ending in endings if ending in _codes()), "")


def _words(text: str) -> list[str]:
    words = (word for word in words_of(text) if word not in ("and", "of", "the"))
    return [word for word in words if not any(map(str.isdigit, word))]


@cache
def _english_names() -> dict[str, str]:
    names = Locale("en").territories.items()
    return {code: name for code, name in names if code.isalpha() and code not in NOT_COUNTRIES}


@cache
def _codes() -> dict[str, str]:
    names = [
        (c, Locale(language).territories[c]) for language in LANGUAGES for c in _english_names()
    ]
    for code, others in [*OTHER_NAMES.items(), ("US", STATES), ("AU", "New South Wales")]:
        names += [(code, name) for name in others.split("|")]
    return {"".join(_words(name)): code for code, name in names}
