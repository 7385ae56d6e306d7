"""The JSON API: each route is a call to the agent. Handlers run in threads, so a slow one blocks no page."""

from typing import Annotated

from fastapi import APIRouter, Query

from kgfood.teaching.agent import Agent, Question
from kgfood.teaching.vocabulary import RecipeLine
from kgfood.web import models


def routes(agent: Agent) -> APIRouter:
    """The routes under /api."""
    api = APIRouter(prefix="/api", responses={"4XX": {"model": models.Problem, "description": "Refused"}})

    @api.get("/status")
    def status() -> models.Status:
        """What the agent works from."""
        records = agent.taught().setting.records
        return models.Status(
            dataset=records["dataset"].settings["name"],
            ontology=records["ontology"].settings["name"],
            learner=agent.learner,
            with_examples=agent.with_examples,
            lessons_file=str(agent.file.path),
        )

    @api.post("/recipe")
    def read_recipe(body: models.InRecipe) -> list[RecipeLine]:
        """The ingredient of each line of a recipe."""
        return agent.read_recipe(body.recipe)

    @api.post("/suggestions")
    def suggest(body: models.Asking) -> models.Answer:
        """Ranked substitutes, with their reasons."""
        found = agent.suggest(body.source, body.recipe, top=body.top, only=body.only, exclude=body.exclude)
        source = agent.name(body.source)
        return models.Answer(
            source=models.Placed(ingredient=source, path=agent.path(source)),
            recipe=agent.read_recipe(body.recipe),
            suggestions=[models.Ranked(**vars(one), path=agent.path(one.ingredient)) for one in found],
        )

    @api.post("/question")
    def question(body: models.Wondering) -> Question | None:
        """What the agent would learn most from, with its guesses. Null if nothing is left to ask."""
        return agent.question(body.recipe, skip=body.skip)

    @api.get("/lessons")
    def list_lessons(last: Annotated[int, Query(ge=1, le=1_000_000)] = 100) -> models.Lessons:
        """The latest lessons and added ingredients."""
        contents = agent.taught().contents
        rows = agent.lessons(last).reverse().iter_rows(named=True)
        listed = [models.Listed(**row) for row in rows]
        return models.Lessons(total=len(contents.entries), lessons=listed, damage=list(contents.damage[:10]))

    @api.post("/lessons", status_code=201)
    def teach(body: models.Teaching) -> models.Saved:
        """Give a lesson. It is on disk before the answer is sent."""
        recipe = agent.read_recipe(body.recipe)
        lesson = agent.teach(body.source, body.target, body.recipe, never=body.never)
        return models.Saved(number=lesson.number, text=str(lesson), recipe=recipe)

    @api.delete("/lessons/{number}")
    def undo(number: int) -> models.Saved:
        """Take back a lesson or an added ingredient."""
        [undone] = agent.undo(number)
        return models.Saved(number=undone.number, text=str(undone))

    @api.get("/ingredients")
    def complete(start: str) -> list[str]:
        """Names that complete some typed text."""
        return agent.complete(start)

    @api.post("/ingredients", status_code=201)
    def add_ingredient(body: models.Adding) -> models.Saved:
        """Add an ingredient, and link it to the ontology."""
        added = agent.add_ingredient(body.name, body.class_id)
        return models.Saved(number=added.number, text=str(added))

    return api
