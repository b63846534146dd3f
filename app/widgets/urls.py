"""The URL holds the selection: links that name one, and widgets that follow it."""

from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st

T = TypeVar("T")

PAGES = "pages"

# A plain link would reload the whole app. Streamlit follows the browser's history without that.
FOLLOW_LINKS = """<script>
if (!window.followsLinks) {
  window.followsLinks = true;
  document.addEventListener("click", (event) => {
    const link = event.target.closest(".annotation")?.querySelector("text a")
      ?? event.target.closest("a");
    const href = link?.getAttribute("href") ?? link?.getAttribute("xlink:href") ?? "";
    if (event.ctrlKey || event.metaKey || event.shiftKey || !/^[.?#]/.test(href)) return;
    event.preventDefault();
    event.stopPropagation();
    const [address, place] = href.split("#");
    if (address) {
      history.pushState({}, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
    }
    if (place) document.getElementById(place)?.scrollIntoView({ behavior: "smooth" });
    if (href[0] === ".") document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  }, true);
}
</script>"""


def to(page: str, **selection: object) -> str:
    """The address of a page. The overview's name is empty."""
    return f"./{page}?{_query(selection)}".removesuffix("?")


def here(**changes: object) -> str:
    """This page, where it is scrolled to, with part of the selection changed. None removes."""
    return f"?{_query(st.query_params.to_dict() | changes)}"


def go(page: str, **selection: object) -> None:
    parameters = {name: str(value) for name, value in selection.items()}
    st.switch_page(st.session_state[PAGES][page], query_params=parameters)


def text(name: str) -> str:
    return st.query_params.get(name, "")


def number(name: str) -> int | None:
    value = text(name)
    return int(value) if value.isdecimal() and len(value) < 10 else None


def choice(name: str, options: Sequence[T]) -> T:
    """The option that the URL names, or else the first."""
    return next((option for option in options if str(option) == text(name)), options[0])


def update(**changes: object) -> None:
    for name, value in changes.items():
        if value is None or value == "":
            st.query_params.pop(name, None)
        else:
            st.query_params[name] = str(value)


def bound(name: str, value: object, *, resets: Sequence[str] = ()) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and writes changes to the URL as `name`."""
    key = f"url_{name}"
    st.session_state[key] = value

    def on_change() -> None:
        update(**dict.fromkeys(resets), **{name: st.session_state[key]})

    return {"key": key, "on_change": on_change}


def _query(selection: dict[str, object]) -> str:
    return urlencode({name: value for name, value in selection.items() if value not in (None, "")})
