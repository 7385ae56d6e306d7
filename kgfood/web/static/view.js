// Drawing the page. Names are only ever set as text, never as markup.

export const $ = (selector, within = document) => within.querySelector(selector);
export const spoken = (name) => name.replaceAll("_", " ");

const arrows = (text) => text.replaceAll(" -> ", " → ");
const copy = (template) => $(template).content.firstElementChild.cloneNode(true);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

const button = (text, onclick) => element("button", text, { type: "button", onclick });

/** Replace a list's items. The focus stays with its item, or else at its place, or else goes to `fallback`. */
function refill(list, items, fallback) {
  const focused = document.activeElement;
  const place = [...list.children].findIndex((item) => item.contains(focused));
  const key = list.children[place]?.dataset.key;
  list.replaceChildren(...items);
  if (place < 0) return;
  const item = items.find((item) => item.dataset.key === key) ?? items[place] ?? items.at(-1);
  const twin = item && [...item.querySelectorAll("button")].find((one) => one.className === focused.className);
  (twin ?? item ?? $(fallback)).focus();
}

export function showSetting({ dataset, ontology, learner, with_examples, lessons_file }) {
  $("#setting").textContent = `${dataset} data${with_examples ? " with its examples" : ""} · ${ontology} ontology · ${learner} learner`;
  $("#lessons-title").title = lessons_file;
}

export function showRecipe(lines, ingredients, source, pick) {
  const chips = ingredients.map((name) => {
    const chip = button(spoken(name), () => pick(name));
    chip.dataset.key = name;
    chip.setAttribute("aria-pressed", name === source);
    return chip;
  });
  refill($("#chips"), chips, "#recipe");
  const notes = lines
    .filter(({ sure }) => !sure)
    .map(({ line, ingredient }) =>
      ingredient
        ? element("p", `Read “${line}” as ${spoken(ingredient)}.`)
        : element("p", `Left out “${line}”: no known ingredient.`, { className: "warning" }),
    );
  $("#reading").replaceChildren(...notes);
}

/** Show a path's last labels, without the "food product" that FoodOn ends so many with. Hovering shows all. */
function showPath(place, path, length) {
  const labels = new Set(path.map((label) => label.replace(/ \(?food product\)?$/, "")));
  place.textContent = [...labels].slice(-length).join(" › ") || "not linked to the ontology";
  place.title = path.join(" › ");
}

/** `before` is the answer that this one follows from a lesson, if any: moves are shown against it. */
export function showAnswer(answer, before, teach) {
  const list = $("#suggestions");
  const source = answer && spoken(answer.source.ingredient);
  $("#answer-title").textContent = answer ? `Instead of ${source}` : "What would you like to replace?";
  $("#source-path").hidden = !answer;
  if (answer) showPath($("#source-path"), answer.source.path, 5);
  $("#better").hidden = !answer;
  $("#hint").hidden = answer?.suggestions.length > 0;
  if (answer) $("#hint").textContent = "Nothing to suggest yet. Teach the first one below.";
  const tops = new Map([...list.children].map((item) => [item.dataset.key, item.offsetTop]));
  const items = (answer?.suggestions ?? []).map(({ rank, ingredient, reason, path }) => {
    const item = copy("#suggestion");
    const name = spoken(ingredient);
    item.dataset.key = ingredient;
    item.classList.toggle("yours", reason.startsWith("you taught"));
    $(".rank", item).textContent = rank;
    $(".name", item).textContent = name;
    $(".reason", item).textContent = arrows(reason);
    showPath($(".path", item), path, 3);
    if (before) {
      const was = before.suggestions.find((other) => other.ingredient === ingredient)?.rank;
      $(".move", item).textContent = was === undefined ? "new" : was > rank ? `up ${was - rank}` : "";
    }
    Object.assign($(".accept", item), { ariaLabel: `Use ${name} instead of ${source}`, onclick: () => teach(ingredient, false) });
    Object.assign($(".reject", item), { ariaLabel: `Never use ${name} instead of ${source}`, onclick: () => teach(ingredient, true) });
    return item;
  });
  refill(list, items, "#answer-title");
  if (!before || calm.matches) return;
  for (const item of items) {
    const top = tops.get(item.dataset.key);
    const from = top === undefined ? { opacity: 0 } : { transform: `translateY(${top - item.offsetTop}px)` };
    item.animate([from, {}], { duration: 280, easing: "ease-out" });
  }
}

export function showQuestion(question) {
  if (!question && $("#question").contains(document.activeElement)) $("#lessons-title").focus();
  $("#question").hidden = !question;
  if (!question) return;
  const [guess] = question.guesses;
  $("#question-text").textContent = `What would you use instead of ${spoken(question.source)}?`;
  $("#guess").textContent = guess ? `My guess is ${spoken(guess.ingredient)}.` : "I have no guess.";
  $("#agree").hidden = !guess;
  $("#open").textContent = guess ? "Something else" : "Answer";
}

export function showLessons({ total, lessons, damage }, undo) {
  $("#total").textContent = total ? total.toLocaleString() : "";
  $("#no-lessons").hidden = total > 0;
  $("#more").hidden = total <= lessons.length;
  $("#damage").replaceChildren(...damage.map((message) => element("p", message)));
  const items = lessons.map(({ number, kind, source, target, recipe, class_id, note }) => {
    const item = copy("#lesson");
    const text = spoken({ use: `${source} → ${target}`, never: `never ${source} → ${target}`, add: `added ${target}` }[kind]);
    const detail = [recipe.length && `with ${recipe.map(spoken).join(", ")}`, class_id, note];
    item.dataset.key = number;
    item.classList.toggle("idle", /^(overridden|not used)/.test(note ?? ""));
    $(".name", item).textContent = text;
    $(".detail", item).textContent = detail.filter(Boolean).join(" · ");
    Object.assign($("button", item), { ariaLabel: `Undo ${text}`, onclick: () => undo(number) });
    return item;
  });
  refill($("#lessons"), items, "#lessons-title");
}

/** Ask what a doubtful name meant, under its form. */
export function showDoubt(form, { unknown, close }, choose, add) {
  $(".doubt", form).replaceChildren(
    element("p", `There is no ingredient “${unknown}”.${close.length ? " Did you mean:" : ""}`),
    ...close.map((name) => button(spoken(name), () => choose(name))),
    button(`Add “${unknown}”`, add),
  );
  form.scrollIntoView({ block: "nearest" });
}

export function showNames(names) {
  $("#names").replaceChildren(...names.map((name) => element("option", "", { value: spoken(name) })));
}

let fading;

/** Say what just happened. Good news fades, and a failure stays until the next action. */
export function tell(text, { failed = false } = {}) {
  clearTimeout(fading);
  $("#status").className = failed ? "failed" : "";
  $("#status").textContent = arrows(text);
  if (!failed) fading = setTimeout(() => $("#status").replaceChildren(), 6000);
}
