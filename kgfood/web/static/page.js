// What the page does. All that lasts is on the server, so every action ends by asking it again.

import { Problem, call, latest } from "./api.js";
import * as view from "./view.js";

const { $, tell } = view;
const LESSONS_AT_A_TIME = 8;
const state = { lines: [], source: null, answer: null, question: null, skipped: [], shown: LESSONS_AT_A_TIME };
const [readRecipe, readAnswer, readQuestion, readLessons, readNames] = Array.from({ length: 5 }, latest);

const ingredients = () => [...new Set(state.lines.map((line) => line.ingredient).filter(Boolean))];

/** An event handler that shows its failure. */
const guarded = (action) => (...given) => action(...given).catch((error) => tell(error.message, { failed: true }));

let queue = Promise.resolve();

/** The same for one that may change the lessons. They run in turn, and a double click counts once. */
const once = (action) => (...given) => {
  if (window.event?.detail > 1) return;
  queue = queue.then(() => guarded(action)(...given));
};

async function loadRecipe() {
  const lines = await readRecipe("POST", "recipe", { recipe: $("#recipe").value });
  if (lines) state.lines = lines;
  view.showRecipe(state.lines, ingredients(), state.source, pick);
}

async function loadAnswer(source, { moves = false } = {}) {
  const answer = await readAnswer("POST", "suggestions", { source, recipe: ingredients(), top: 6 });
  if (!answer) return;
  const before = moves && state.answer?.source.ingredient === answer.source.ingredient ? state.answer : null;
  showAnswer(answer, before);
}

function showAnswer(answer, before) {
  Object.assign(state, { answer, source: answer?.source.ingredient });
  view.showAnswer(answer, before, once((target, never) => teach(answer.source.ingredient, target, never)));
  view.showRecipe(state.lines, ingredients(), state.source, pick);
}

async function loadQuestion() {
  const question = await readQuestion("POST", "question", { recipe: ingredients(), skip: state.skipped });
  if (question !== undefined) view.showQuestion((state.question = question));
}

async function loadLessons() {
  const lessons = await readLessons("GET", `lessons?last=${state.shown}`);
  if (lessons) view.showLessons(lessons, undo);
}

async function refresh({ moves = false } = {}) {
  await Promise.all([loadLessons(), loadRecipe()]);
  const answering = state.source && loadAnswer(state.source, { moves }).catch((error) => {
    if (!error.unknown) throw error;
    showAnswer(null); // it was an added ingredient, and has been undone
  });
  await Promise.all([answering, loadQuestion()]);
}

async function ask(source) {
  await loadAnswer(source);
  $("#suggestions").firstElementChild?.scrollIntoView({ block: "nearest" }); // on a narrow screen it lies below
}

const pick = guarded(ask);

async function teach(source, target, never = false) {
  const saved = await call("POST", "lessons", { source, target, never, recipe: never ? [] : ingredients() });
  tell(`Saved: ${saved.text.replace(/ \(with .*\)$/, "")}`);
  await refresh({ moves: true });
}

const undo = once(async (number) => {
  tell(`Undone: ${(await call("DELETE", `lessons/${number}`)).text}`);
  await refresh({ moves: true });
});

/** Make a form take a name. A doubtful one is never guessed: the person picks another, or adds it. */
function takeName(form, action) {
  const input = $("input", form);
  const clear = () => $(".doubt", form).replaceChildren();
  async function use(name) {
    try {
      await action(name);
    } catch (error) {
      if (!(error instanceof Problem && error.unknown === name.trim())) throw error;
      return view.showDoubt(form, error, once(use), once(() => add(name)));
    }
    if (form.contains(document.activeElement)) input.focus({ preventScroll: true });
    input.value = "";
    clear();
  }
  async function add(name) {
    tell(`Linking “${name}” to the ontology…`);
    const added = await call("POST", "ingredients", { name });
    await Promise.all([use(name), loadLessons()]);
    tell(`Saved: ${added.text}`);
  }
  const submit = once(async () => input.value && use(input.value));
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  input.oninput = guarded(async () => {
    clear();
    const names = await readNames("GET", `ingredients?start=${encodeURIComponent(input.value.toWellFormed())}`);
    if (names) view.showNames(names);
  });
}

takeName($("#ask"), ask);
takeName($("#better"), (target) => teach(state.source, target));

let typing;
$("#recipe").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(guarded(refresh), 200);
};
$("#agree").onclick = once(async () => {
  const { source, guesses } = state.question;
  await teach(source, guesses[0].ingredient);
});
$("#open").onclick = guarded(async () => {
  await loadAnswer(state.question.source);
  $("#target").focus();
});
$("#skip").onclick = guarded(async () => {
  state.skipped.push(state.question.source);
  await loadQuestion();
});
$("#more").onclick = guarded(async () => {
  state.shown *= 4;
  await loadLessons();
});
// Lessons may have come from a terminal while the page was in the background.
window.onfocus = guarded(() => refresh({ moves: true }));

guarded(async () => {
  await Promise.all([call("GET", "status").then(view.showSetting), refresh()]);
})();
