"""A bare `kgfood teach`: the agent asks, shows its guesses and takes an answer."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from kgfood.cli.teach import say
from kgfood.errors import KgfoodError
from kgfood.teaching.agent import Agent, Question
from kgfood.teaching.lessons import Entry, spoken
from kgfood.teaching.vocabulary import UnknownIngredient

HELP = """\
  a name, or a guess's number   you would use that (Tab completes names)
  never NAME, never NUMBER      you would never use that for this
  ask NAME                      talk about another ingredient
  Enter                         skip the question
  undo                          take back your last answer
  quit, or Ctrl-D               stop (every answer is saved at once)"""


class Conversation:
    """Questions and answers on the terminal, about the ingredients of `recipe` if there is one."""

    def __init__(self, agent: Agent, recipe: str = "") -> None:
        self._agent, self._recipe = agent, recipe
        self._session: PromptSession[str] | None = None
        if sys.stdin.isatty() and sys.stdout.isatty():
            self._session = PromptSession(completer=_Names(agent), reserve_space_for_menu=5)
        self._skipped: set[str] = set()
        self._given: list[tuple[Entry, str]] = []
        """What this conversation has taught, each with the source that was asked about."""

    def run(self) -> None:
        """Talk until the person stops, or there is nothing left to ask."""
        question = self._agent.question(self._recipe)
        click.echo(f"Answer with:\n{HELP}")
        with suppress(EOFError, KeyboardInterrupt):
            while question:
                self._show(question)
                source = self._hear(question)
                question = (
                    self._about(source) if source else self._agent.question(self._recipe, skip=self._skipped)
                )
            say("There is nothing more to ask.")
        count = len(self._given)
        say(f"Saved {count} {'lesson' if count == 1 else 'lessons'} in {self._agent.file.path}.")

    def _about(self, source: str) -> Question:
        return Question(source, self._agent.suggest(source, self._recipe, top=3))

    def _show(self, question: Question) -> None:
        click.echo()
        say(f"What would you use instead of {spoken(question.source)}?")
        width = max((len(guess.ingredient) for guess in question.guesses), default=0)
        for guess in question.guesses:
            say(f"  {guess.rank}  {spoken(guess.ingredient):{width}}  {guess.reason}")

    def _hear(self, question: Question) -> str | None:
        """Take answers until one can be acted on. Return the next source, or None to let the agent choose."""
        while True:
            try:
                answer = self._read("> ")
                if answer.lower() in ("help", "?"):
                    click.echo(HELP)
                else:
                    return self._act(question, answer)
            except KgfoodError as error:
                say(str(error))

    def _act(self, question: Question, answer: str) -> str | None:
        source, (word, _, rest) = question.source, answer.partition(" ")
        match word.lower(), rest.strip():
            case (("quit" | "exit" | "q"), ""):
                raise EOFError
            case (("" | "skip"), ""):
                self._skipped.add(source)
                return None
            case ("undo", ""):
                return self._undo()
            case ("ask", name):
                return self._ingredient(name, source)
            case ("never", name):
                self._teach(source, self._target(question, name or "1"), never=True)
                return source
            case (("n" | "no"), ""):
                raise KgfoodError(
                    "Type what you would use, or never 1 to rule out the first guess, or Enter to skip."
                )
            case (("y" | "yes"), ""):
                answer = "1"
        self._teach(source, self._target(question, answer), never=False)
        return None

    def _teach(self, source: str, target: str, *, never: bool) -> None:
        self._record(self._agent.teach(source, target, "" if never else self._recipe, never=never), source)

    def _record(self, entry: Entry, source: str) -> None:
        self._given.append((entry, source))
        say(f"Lesson {entry.number}: {entry}")

    def _undo(self) -> str:
        # Not the file's latest, which may have come from the page or another terminal.
        if not self._given:
            raise KgfoodError(
                "You have taught nothing in this conversation. For earlier lessons: kgfood lessons undo"
            )
        entry, source = self._given.pop()
        self._agent.undo(entry.number)
        say(f"Undid lesson {entry.number}: {entry}")
        return source

    def _target(self, question: Question, text: str) -> str:
        guesses = {str(guess.rank): guess.ingredient for guess in question.guesses}
        if text.isdecimal() and text not in guesses:
            raise KgfoodError(f"There is no guess {text}. Type one of the numbers above, or a name.")
        return guesses.get(text) or self._ingredient(text, question.source)

    def _ingredient(self, text: str, source: str) -> str:
        """The ingredient that a name means. The person settles a doubtful one, or adds it."""
        try:
            return self._agent.name(text)
        except UnknownIngredient as doubt:
            close = {str(number): name for number, name in enumerate(doubt.close, 1)}
            say(f"There is no ingredient {doubt.name!r}.{' Did you mean:' if close else ''}")
            for number, name in close.items():
                say(f"  {number}  {spoken(name)}")
            choice = self._read(
                f"{'Its number, or ' if close else 'Type '}add to add it, or Enter for neither: "
            ).lower()
        if choice in close:
            return close[choice]
        if choice != "add":
            raise KgfoodError(f"Nothing was taught. What would you use instead of {spoken(source)}?")
        added = self._agent.add_ingredient(text)
        self._record(added, source)
        return added.name

    def _read(self, prompt: str) -> str:
        return (self._session.prompt(prompt) if self._session else input(prompt)).strip()


class _Names(Completer):
    """Completes an ingredient's name, alone or after `never` or `ask`."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = re.sub(r"^\s*(?:(?:never|ask) +)?", "", document.text_before_cursor, flags=re.IGNORECASE)
        if not typed.isdecimal():
            with suppress(KgfoodError):  # an answer that is refused says why when it is entered
                for name in self._agent.complete(typed):
                    yield Completion(spoken(name), -len(typed))
