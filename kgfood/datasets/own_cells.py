"""Recipes as people write them in a cell: splitting the list, and finding the name in a line."""

import ast
import json
import re
from functools import cache

from kgfood.linking.words import listed, roles, singular

MAX_NAME = 200
NUMBER = r"(?:[\d¼-¾⅐-⅞]++[.,/⁄–-]?)++"
AMOUNT = re.compile(rf"(?:{NUMBER}\s*+)++(?P<next>[^\W\d]*)")
# A comma outside brackets, and not the one in "1,5 kg".
COMMA = re.compile(r"(?:(?<!\d),|,(?!\d))(?![^()]{0,200}\))")
REMARK = re.compile(
    r"\b(?:to taste|as needed|at room|for|or more|plus|cut in|cut into|such as|divided|optional)\b"
)


def split_cell(cell: str) -> list[str]:
    """The items of a JSON or Python list, or of text with line breaks, semicolons, pipes or else commas."""
    items = _literal_list(cell) if cell.startswith("[") else None
    if items is None:
        cell = cell.replace(",\n", ", ")  # a list with commas that was wrapped
        separator = next((separator for separator in "\n;|" if separator in cell), None)
        items = cell.split(separator) if separator else _split_at_commas(cell)
    return [item for item in (item.strip(" \t\n,;•*-") for item in items) if item]


def _literal_list(cell: str) -> list[str] | None:
    for parse in (json.loads, ast.literal_eval):
        try:
            return [str(item) for item in parse(cell) if item is not None]
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return split_cell(cell.strip("[] ")) if cell.endswith("]") else None


def _split_at_commas(cell: str) -> list[str]:
    """In "2 cloves garlic, minced, 1 cup rice" the first comma separates nothing."""
    if not re.search(r"[\d(¼-¾⅐-⅞]", cell):
        return cell.split(",")
    items: list[str] = []
    for part in COMMA.split(cell):
        if items and has_amount(items[-1]) and _is_remark(part.strip().lower()):
            items[-1] += f",{part}"
        else:
            items.append(part.strip())
    return items


def _is_remark(text: str) -> bool:
    known = (roles(), listed("recipes", "preparation"), listed("recipes", "asides"))
    return bool(REMARK.match(text)) or all(any(word in words for words in known) for word in text.split())


def has_amount(text: str) -> bool:
    """Whether text starts with an amount, as "2 eggs" does and "1% milk", "7 up" and "00 flour" do not."""
    match = AMOUNT.match(text)
    if match is None:
        return False
    number = text[: match.start("next")]
    if singular(match["next"].lower()) in _measures():
        return True
    if not number[-1].isspace() or match["next"].lower() == "percent":
        return False
    plural = any(singular(word) != word for word in re.findall(r"\w+", text.lower()))
    return plural or "(" in text or number.strip() == "1" or not number.strip().isdecimal()


@cache
def _measures() -> frozenset[str]:
    return (listed("roles", "unit") | listed("recipes", "containers")) - {"percent"}


@cache
def _leading_words() -> frozenset[str]:
    fillers = "a an and fluid of or to x large medium small heaping level scant pound can jar package"
    return listed("roles", "unit") | listed("recipes", "preparation") | set(fillers.split())


def name_in(line: str) -> str:
    """The line without its amount and remarks: "garlic" for "2 cloves garlic, minced". A heading has none."""
    if line.endswith(":"):
        return ""
    text = REMARK.split(COMMA.split(re.sub(r"\([^()]*\)", " ", line))[0])[0].strip()
    # Among lines, a number before a name counts it even with no plural to show that: "12 shrimp".
    counted = has_amount(line) or re.match(r"[1-9]\d* (?!percent)", text)
    words = (re.sub(rf"^(?:{NUMBER}\s*+(?!%))++", "", text) if counted else text).split()
    start = 0
    while start < len(words) - 1 and _leads(words[start], words[start - 1] if start else "1"):
        start += 1
    return " ".join(words[start:])


def _leads(word: str, before: str) -> bool:
    """Whether a word stands between the number and the name: "rib" in "1 rib celery", not "1 lb rib eye"."""
    word, before = (singular(text.lower().rstrip(".")) for text in (word, before))
    if word in _leading_words():
        return True
    if re.fullmatch(NUMBER, word):  # "2 to 3 eggs"
        return before in ("to", "or", "and", "x")
    return word in _measures() and before not in _measures()
