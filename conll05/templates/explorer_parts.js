// The small pieces from which every part of the page is built. Users' text only ever enters it as text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const opened = new Map();  // by id, the details that the reader has opened or closed
const isWide = () => matchMedia("(min-width: 901px)").matches;  // the tree is then beside the chosen phrase
const SVG_TAGS = ["svg", "g", "path", "rect", "text", "title"];

function make(tag, attributes, ...children) {
  const node = SVG_TAGS.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const fill = (id, ...children) => byId(id).replaceChildren(...make("div", {}, children).childNodes);
const quiet = (...children) => make("span", { class: "quiet" }, children);
const remark = (...children) => make("p", { class: "quiet small" }, children);
const present = (isPresent) => (isPresent ? "" : undefined);  // for an attribute such as `checked`

const sameSpan = (one, other) => one[0] === other[0] && one[1] === other[1];
const holds = (outer, inner) => outer[0] <= inner[0] && inner[1] <= outer[1];
const overlap = (one, other) => one[0] < other[1] && other[0] < one[1];
const atSpan = (items, span) => items.find((item) => sameSpan(item.span, span));

const breakable = (text) => text.split(/(?=[↑↓])/).map((step, number) => [number > 0 && make("wbr", {}), step]);  // a path, at its arrows
const signed = (value) => (value >= 0 ? "+" : "−") + Math.abs(value).toFixed(2);

// Beside a `mark` of 1%, 0.0098 is 0.98%, and not 1.0%.
function percent(chance, mark) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  return `${(100 * chance).toFixed(decimalsApart(100 * chance, 100 * mark))}%`;
}

const decimalsApart = (one, other) => [1, 2, 3, 4].find((decimals) => one.toFixed(decimals) !== other.toFixed(decimals)) ?? 1;

const spaceAfter = (sentence, token) => (sentence.space_after[token] ? " " : "");
const spaced = (sentence, start, end) => sentence.tokens.slice(start, end).map((token, n) => token + spaceAfter(sentence, start + n)).join("");
const wordsOf = (sentence, span) => spaced(sentence, ...span).trim();

// A long phrase loses its middle, since its ends tell it from its neighbours.
function shortened(text, longest = 44) {
  const words = text.split(/\s+/);
  if (text.length <= longest || words.length < 3) return text;
  const [head, tail] = [[words.shift()], [words.pop()]];
  while (words.length > 1 && [...head, ...tail, words[0]].join(" ").length < longest - 2) {
    if (head.length <= tail.length) head.push(words.shift());
    else tail.unshift(words.pop());
  }
  return [...head, "…", ...tail].join(" ");
}

// A meaning is read from its start, so it loses only its end.
const opening = (text, longest) => (text.length <= longest ? text : `${text.slice(0, longest).replace(/[\s,;]+\S*$/, "")}…`);

function colour(label) {
  const role = label.replace(/^[BI]-/, "").replace(/^(C-)?(R-)?/, "");
  return role === "V" ? "verb" : /^A[01]$/.test(role) ? role.toLowerCase() : /^A.$/.test(role) ? "core" : "adjunct";
}

const chip = (label) => make("mark", { class: `chip ${label ? colour(label) : "none"}` }, label ?? "no role");
const bar = (share, kind = "") => make("td", { class: "gauge" }, make("span", { class: `bar ${kind}`, style: `width: ${100 * share}%` }));
const cell = (...children) => make("td", {}, children);
const figure = (...children) => make("td", { class: "number" }, children);

// The last cells of a row that says how a phrase stood after a stage.
const standingCells = ({ probability, needed, kept }) => [bar(probability, kept ? "" : "faint"), figure(percent(probability, needed)), figure(kept ? "yes" : quiet("no"))];

function table(headings, rows, attributes = {}) {
  const head = headings.length > 0 && make("thead", {}, make("tr", {}, headings.map((name) => make("th", {}, name))));
  return make("table", attributes, head, make("tbody", {}, rows));
}

// `place` keeps ids apart, so that the keyboard's focus can be put back when the page is drawn again.
function phraseButton(place, { span, text }, attributes = { class: "link" }) {
  return make("button", { id: `${place}-${span.join("-")}`, onclick: () => choosePhrase(span), ...attributes }, shortened(text));
}

// A part that the reader can fold, and that stays as they left it when the page is drawn again.
function folding(id, isOpenAtFirst, summary, ...content) {
  const ontoggle = ({ target }) => opened.set(id, target.open);
  return make("details", { open: present(opened.get(id) ?? isOpenAtFirst), ontoggle }, make("summary", { id }, summary), content);
}

function showGlossary(entry) {
  byId("search-glossary").value = "";
  byId("search-glossary").dispatchEvent(new Event("input"));
  byId("glossary").showModal();
  if (!entry) byId("search-glossary").focus();
  entry?.focus({ preventScroll: true });
  (entry ?? byId("glossary").querySelector("p")).scrollIntoView({ block: "center" });
}

// Where several entries share a name, as the term “clause” and the atom do, the `kind` chooses among them.
function entryFor(placedName, kind) {
  const [name] = placedName.split("@"); // last_word@-1 has the entry of last_word
  const named = (id) => byId(`term-${id.replaceAll(" ", "-")}`);
  return named(`${name}-${kind}`) ?? (kind === "pronoun" ? named(`${name} (pronouns)`) : null) ?? named(name);
}

// A name, linked to its entry in the glossary if it has one.
function term(name, text = name, kind = "term") {
  const entry = entryFor(name, kind);
  if (!entry) return text;
  const onclick = (event) => { event.preventDefault(); showGlossary(entry); };
  return make("a", { class: "term", href: `#${entry.id}`, title: entry.querySelector("dd").textContent.trim(), onclick }, text);
}

// "voice=active & lemma=sell", with each name linked to its entry of this `kind`.
function featureName(feature, kind) {
  const parts = feature.split(" & ").map((part, position) => {
    const [, name, value] = part.match(/^([^=]*)(?:=(.*))?$/s);
    if (value === undefined) return position > 0 ? [" & ", make("b", {}, name)] : term(name, name, kind);
    return [position > 0 && " & ", term(name, name, kind), "=", make("b", {}, breakable(value))];
  });
  return make("span", { class: "feature" }, parts);
}

const faults = (breaches) => breaches.map(({ constraint, fault }, number) => [number > 0 && "; ", `${fault} (`, term(constraint, constraint, "constraint"), ")"]);

const FEATURES_SHOWN = 6;

// The largest contributions, one row for all the rest, and their sum.
function weights(id, { score, contributions, note }, kind = "atom") {
  if (score === null) return remark(note);
  const shown = opened.get(id) ? contributions : contributions.slice(0, FEATURES_SHOWN);
  const rest = contributions.slice(shown.length);
  const largest = Math.abs(contributions[0]?.weight) || 1;
  const toggle = (text) => make("button", { id, class: "link", onclick: () => { opened.set(id, !opened.get(id)); draw(); } }, text);
  const rows = shown.map(({ feature, weight }) =>
    make("tr", {}, figure(signed(weight)), bar(Math.abs(weight) / largest, weight < 0 ? "against" : ""), cell(featureName(feature, kind))));
  const remainder = rest.reduce((sum, item) => sum + item.weight, 0);
  if (rest.length) rows.push(make("tr", {}, figure(signed(remainder)), cell(), cell(toggle(`${rest.length} smaller, together`))));
  const total = make("tr", { class: "total" }, figure(signed(score)), cell(), cell("the score ", shown.length > FEATURES_SHOWN && toggle("(show fewer)")));
  return [table([], [rows, total], { class: "weights" }), note && remark(note)];
}

// The sentence with its pieces marked. With constraints off they may overlap, and then take further lines.
function markedSentence(sentence, verb, pieces, mark) {
  const lines = [];
  for (const piece of [{ span: [verb, verb + 1], label: "V" }, ...pieces]) {
    const line = lines.find((others) => !others.some((other) => overlap(other.span, piece.span)));
    line ? line.push(piece) : lines.push([piece]);
  }
  return lines.map((line, number) => {
    const parts = [number > 0 && quiet("and, overlapping: ")];
    let position = 0;
    for (const piece of line.sort((one, other) => one.span[0] - other.span[0])) {
      const [start, end] = piece.span;
      parts.push(number === 0 ? spaced(sentence, position, start) : " ", mark(piece, wordsOf(sentence, piece.span)), spaceAfter(sentence, end - 1));
      position = end;
    }
    return make("p", { class: "frame" }, parts, number === 0 && wordsOf(sentence, [position, sentence.tokens.length]));
  });
}

function plainMark({ label }, words) {
  return make("mark", { class: colour(label) }, words, label !== "V" && make("b", { class: "tag" }, label));
}
