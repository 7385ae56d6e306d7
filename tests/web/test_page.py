"""The page, in headless Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from kgfood.teaching.agent import Agent
from kgfood.teaching.notebook import Notebook

RECIPE = "2 cups flour\n100 g butter, softened\n2 eggs\n1 cup milk\n1 cup sugar"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, server):
    """The open page. It must throw nothing, break no policy and ask nothing of another site."""
    page, faults = browser.new_page(viewport={"width": 1100, "height": 800}), []
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda sent: sent.url.startswith(server.address) or faults.append(sent.url))
    page.goto(server.address)
    expect(page.locator("#question")).to_be_visible()
    yield page
    page.close()
    assert not faults


def names(page):
    return page.locator("#suggestions .name")


def pick(page, name, recipe=RECIPE):
    page.get_by_role("textbox", name="Your recipe").fill(recipe)
    page.locator("#chips").get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#answer-title")).to_have_text(f"Instead of {name}")


def enter(page, label, text):
    page.get_by_label(label).fill(text)
    page.get_by_label(label).press("Enter")


def test_accept_reject_and_undo_change_the_ranking(page, server):
    pick(page, "butter", RECIPE + "\n1 xyzzy")
    expect(page.locator("#reading")).to_contain_text("Left out “1 xyzzy”")
    expect(page.locator("#source-path")).to_contain_text("› butter")
    before = names(page).all_inner_texts()
    expected = Agent(server.store, server.lessons).suggest("butter", RECIPE, top=6)
    assert before == [one.ingredient.replace("_", " ") for one in expected]

    page.get_by_role("button", name=f"Use {before[3]} instead of butter", exact=True).dblclick()
    expect(names(page).first).to_have_text(before[3])
    expect(page.locator("#suggestions li").first).to_contain_text(f"you taught butter → {before[3]}")
    expect(page.locator("#suggestions .move").first).to_have_text("up 3")

    page.get_by_role("button", name=f"Never use {before[0]} instead of butter").click()
    expect(page.locator("#suggestions").get_by_text(before[0], exact=True)).to_have_count(0)
    taught = Notebook(server.store, server.lessons).lessons()
    assert taught["kind"].to_list() == ["use", "never"]
    assert taught["recipe"][0].to_list() == ["flour", "egg", "milk", "sugar"]

    for left in (1, 0):
        page.locator("#lessons button").first.click()
        expect(page.locator("#lessons li")).to_have_count(left)
    expect(names(page)).to_have_text(before)


def test_a_doubtful_name_is_asked_about_and_a_new_one_stays_text(page, server):
    enter(page, "Replace any ingredient", "buter")
    page.locator("#ask .doubt").get_by_role("button", name="butter", exact=True).click()
    expect(page.locator("#answer-title")).to_have_text("Instead of butter")

    name = "<img src=x onerror=alert(1)> spread"
    enter(page, "Know a better one?", name)
    expect(page.locator("#better .doubt")).to_contain_text("There is no ingredient")
    assert not server.lessons.exists()
    page.get_by_role("button", name=f"Add “{name}”").click()
    expect(names(page).first).to_have_text(name)
    expect(page.locator("#lessons li")).to_have_count(2)
    expect(page.locator("main img")).to_have_count(0)


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_it_works_by_keyboard_on_a_narrow_screen(page):
    page.set_viewport_size({"width": 360, "height": 700})
    tab_to(page, "#recipe")
    page.keyboard.insert_text("flour, butter, eggs")
    expect(page.locator("#chips button")).to_have_count(3)
    tab_to(page, "#chips [data-key=butter]")
    page.keyboard.press("Enter")
    expect(names(page)).to_have_count(6)
    second = names(page).nth(1).inner_text()
    tab_to(page, "#suggestions li:nth-child(2) .accept")
    page.keyboard.press("Space")
    expect(names(page).first).to_have_text(second)
    expect(page.locator("#suggestions .accept").first).to_be_focused()
    tab_to(page, "#target")
    page.keyboard.type("oliv")
    expect(page.locator("#names option[value='olive oil']")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    tab_to(page, "#lessons button")
    page.keyboard.press("Enter")
    expect(page.locator("#lessons-title")).to_be_focused()


def test_the_question_moves_on_and_other_lessons_show_up(page, server):
    question, asked = page.locator("#question-text"), []
    for answer in ("Skip", "Yes, that"):
        asked.append(question.inner_text())
        page.get_by_role("button", name=answer).click()
        expect(question).not_to_have_text(asked[-1])
    expect(page.locator("#lessons li")).to_have_count(1)

    Notebook(server.store, server.lessons).teach("salt", "sugar", never=True)
    with server.lessons.open("a") as file:
        file.write("oops\n")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#lessons .name").first).to_have_text("never salt → sugar")
    expect(page.locator("#damage")).to_contain_text("line 4")


@pytest.mark.skipif(
    "SCREENSHOTS" not in os.environ, reason="set SCREENSHOTS=docs/images to remake the picture"
)
def test_screenshot(browser, serve, real, request):
    notebook = Notebook(real, "lessons.jsonl")
    notebook.teach("milk", "almond milk")
    notebook.teach("margarine", "coconut oil", "flour, sugar, eggs, cocoa")
    with serve("--db", real.path, "--lessons", "lessons.jsonl", "--with-examples") as address:
        page = browser.new_page(viewport={"width": 1080, "height": 600}, reduced_motion="reduce")
        page.goto(address)
        pick(page, "butter", "2 cups flour\n100 g butter, softened\n2 large eggs\n1 cup sugar\n3 bananas")
        expect(page.locator("#total")).to_have_text("2")
        page.mouse.move(0, 0)
        height = page.locator("main").bounding_box()
        clip = {"x": 0, "y": 0, "width": 1080, "height": height["y"] + height["height"] + 24}
        picture = Path(request.config.rootpath, os.environ["SCREENSHOTS"], "page.png")
        page.screenshot(path=picture, full_page=True, clip=clip)
