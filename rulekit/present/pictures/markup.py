"""Writes SVG elements, so that no text or value can be taken for markup."""

import html
import re

SVG_NAMESPACE = "http://www.w3.org/2000/svg"

# XML has no way to write most of these, and the rest would command a terminal.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """`text`, safe between tags or in quotes, in both XML and HTML."""
    return html.escape(_UNWRITABLE.sub("", text))


def element(tag: str, /, *children: str, **attributes: str | float) -> str:
    """An element round `children`, which are markup. `font_size=` writes `font-size`."""
    start = tag
    for name, value in attributes.items():
        text = escape(value) if isinstance(value, str) else f"{round(value, 2):.10g}"
        start += f' {name.replace("_", "-")}="{text}"'
    return f"<{start}>{''.join(children)}</{tag}>" if children else f"<{start}/>"
