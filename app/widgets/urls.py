"""The URL holds the selection: links that name one, and widgets that follow it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode
from uuid import uuid4

import numpy as np
import streamlit as st

T = TypeVar("T")

# Follows links, and clicks and lassos in charts. Every page includes it.
NAVIGATION = f"<script>{Path(__file__).with_name('navigation.js').read_text('utf-8')}</script>"


def to(page: str, **selection: object) -> str:
    """The address of a page. The overview's name is empty."""
    return f"./{page}?{urlencode(_given(selection))}".removesuffix("?")


def here(**changes: object) -> str:
    """This page, where it is scrolled to, with part of the selection changed. None removes."""
    return f"?{urlencode(_given(st.query_params.to_dict() | changes))}"


def go(page: str, **selection: object) -> None:
    """Have the browser follow a link. `st.switch_page` would add two steps to its history."""
    # The random id tells this request from an earlier one for the same address.
    arguments = json.dumps([to(page, **selection), uuid4().hex])
    st.html(f"<script>citeloom.goOnce(...{arguments})</script>", unsafe_allow_javascript=True)


def text(name: str) -> str:
    return st.query_params.get(name, "")


def number(name: str) -> int | None:
    value = text(name)
    return int(value) if value.isdecimal() and len(value) < 10 else None


def positions(name: str) -> np.ndarray:
    """The rows of x and y that are written as `x_y_x_y`. There are none if that is not so."""
    with suppress(ValueError):
        rows = np.array(text(name).split("_"), float).reshape(-1, 2)
        if np.isfinite(rows).all():
            return rows
    return np.empty((0, 2))


def choice(name: str, options: Sequence[T]) -> T:
    """The option that the URL names, or else the first."""
    return next((option for option in options if str(option) == text(name)), options[0])


def update(**changes: object) -> None:
    """Change part of the selection, as one step in the browser's history. None removes."""
    st.query_params.from_dict(_given(st.query_params.to_dict() | changes))


def bound(name: str, value: object, *, resets: Sequence[str] = ()) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and writes changes to the URL as `name`."""
    key = f"url_{name}"
    st.session_state[key] = value

    def on_change() -> None:
        update(**dict.fromkeys(resets), **{name: st.session_state[key]})

    return {"key": key, "on_change": on_change}


def _given(selection: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in selection.items() if value not in (None, "")}
