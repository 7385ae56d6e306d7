"""The bodies of the API's requests and answers."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from kgfood.teaching.vocabulary import RecipeLine


class Request(BaseModel):
    """A misspelt field is refused: skipping a misspelt `never` would teach the opposite."""

    model_config = ConfigDict(extra="forbid")


class InRecipe(Request):
    """A request about a recipe."""

    recipe: str | list[str] = Field(
        default="", description="Its lines, or one text with line breaks or commas between them."
    )


class Asking(InRecipe):
    """What replaces `source`?"""

    source: str
    top: int = 10
    only: list[str] | None = Field(default=None, description="A pantry to keep to.")
    exclude: list[str] = []


class Wondering(InRecipe):
    """What would the agent like to be taught? With a recipe, it asks about that recipe's ingredients."""

    skip: list[str] = Field(default=[], description="Sources not to ask about.")


class Teaching(InRecipe):
    """`target` replaces `source` in this recipe; or with `never`, in none."""

    source: str
    target: str
    never: bool = False


class Adding(Request):
    """A new ingredient."""

    name: str
    class_id: str | None = Field(default=None, description="Its class, in place of the best match.")


class Placed(BaseModel):
    """An ingredient with its place in the ontology."""

    ingredient: str
    path: list[str] = Field(description="Class labels, from the general to its own. Empty if it is unlinked.")


class Ranked(Placed):
    """A suggestion."""

    rank: int
    score: float
    reason: str


class Answer(BaseModel):
    """The substitutes for a source, and how the recipe was read."""

    source: Placed
    recipe: list[RecipeLine]
    suggestions: list[Ranked]


class Saved(BaseModel):
    """A lesson or an added ingredient that is now on disk, or has been taken back."""

    number: int
    text: str
    recipe: list[RecipeLine] = Field(default=[], description="How a lesson's recipe was read.")


class Listed(BaseModel):
    """A row of `kgfood lessons`."""

    number: int
    kind: Literal["use", "never", "add"]
    source: str | None
    target: str
    recipe: list[str]
    class_id: str | None
    at: str | None
    note: str | None


class Lessons(BaseModel):
    """The latest lessons, the newest first."""

    total: int
    lessons: list[Listed]
    damage: list[str] = Field(description="A message for each of the file's first damaged lines.")


class Status(BaseModel):
    """What the agent works from."""

    dataset: str
    ontology: str
    learner: str
    with_examples: bool
    lessons_file: str


class Problem(BaseModel):
    """The cause and the remedy. For a doubtful name, also that name and those that it may have meant."""

    detail: str
    unknown: str | None = None
    close: list[str] = []
