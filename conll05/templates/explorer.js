// One state decides all that is shown, the address after its #, and what Export saves.
const state = {};  // the sentence's number, the verb's token, the chosen span, the constraints that are off, `pos` and `whole`
const firstReading = { pos: data.pos, sentences: data.sentences };  // `data.other` is what the switch for nouns leads to

// The verb that is highest in the tree.
function mainVerb(sentence) {
  const depth = (verb) => linkNodes(sentence).find((node) => node.leaf && node.start === verb.predicate.index).above.length;
  return [...sentence.predicates].sort((one, other) => depth(one) - depth(other))[0];
}

// The state's objects. Whatever in it makes no sense, as in a mistyped address, gives way to a default.
function currentView() {
  const sentence = data.sentences[state.sentence] ?? data.sentences.find((found) => found.predicates.length) ?? data.sentences[0];
  const off = data.constraints.map(({ name }) => name).filter((name) => state.off.includes(name)).sort();
  const usual = sentence.predicates.find((found) => found.predicate.index === state.verb) ?? mainVerb(sentence);
  const view = { sentence, off, whole: state.whole };
  if (!usual) return view;
  const verb = { ...usual, ...usual.variants[usual.switched[off.filter((name) => usual.at_stake.includes(name)).join(",")]] };
  const [start, end] = state.span ?? [];
  const isSpan = Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= sentence.tokens.length;
  const first = verb.after.find(({ label }) => /^A\d/.test(label)) ?? verb.after[0] ?? verb.candidates[0] ?? verb.phrases[0];
  return { ...view, verb, span: isSpan ? [start, end] : first.span };
}

function addressOf({ sentence, verb, span, off, whole }) {
  const parts = [`sentence=${data.sentences.indexOf(sentence) + 1}`];
  if (verb) parts.push(`verb=${verb.predicate.index}`, `phrase=${span.join("-")}`);
  if (off.length) parts.push(`off=${off.map(encodeURIComponent).join(",")}`);
  if (data.pos !== firstReading.pos) parts.push(`pos=${data.pos}`);
  return [...parts, ...(whole ? ["tree=whole"] : [])].join("&");
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1) || data.view);
  update({
    sentence: parseInt(given.get("sentence"), 10) - 1, verb: parseInt(given.get("verb"), 10),
    span: given.get("phrase")?.split("-").map(Number), off: given.get("off")?.split(",") ?? [], whole: given.get("tree") === "whole",
    pos: given.get("pos"),
  });
}

function sentenceButtons(view) {
  const buttons = data.sentences.map((sentence, number) => make("button", {
    id: `sentence-${number + 1}`, "aria-pressed": sentence === view.sentence, title: sentence.text,
    onclick: () => update({ sentence: number, verb: null, span: null }),
  }, make("b", {}, number + 1), " ", shortened(sentence.text, 24)));
  return make("div", { id: "sentences", class: "heading" }, quiet(`${data.sentences.length} sentences:`), buttons);
}

function posSwitch() {
  if (!data.other) return null;
  const fewer = [firstReading.pos, data.other.pos].find((pos) => pos !== "all");
  const words = { verb: "Nouns and adjectives", noun: "Verbs and adjectives", adjective: "Verbs and nouns" }[fewer];
  const onchange = ({ target }) => update({ pos: target.checked ? "all" : fewer, sentence: data.sentences.indexOf(currentView().sentence), span: null });
  return make("label", { id: "pos" }, make("input", { id: "nouns", type: "checkbox", checked: present(data.pos === "all"), onchange }), ` ${words} too`);
}

function verbButtons(view) {
  const { sentence, verb } = view;
  const buttons = sentence.predicates.map(({ predicate: { index } }) => make("button",
    { id: `verb-${index}`, "aria-pressed": index === verb.predicate.index, onclick: () => update({ verb: index, span: null }) }, sentence.tokens[index]));
  return make("div", { id: "verbs", class: "heading" }, make("h2", {}, "Who did what?"), buttons.length > 1 && quiet(data.pos === "verb" ? "Choose a verb:" : "Choose a predicate:"), buttons, posSwitch(), switches(view));
}

function answerMark({ verb, span: chosen }) {
  return ({ span, label }, words) => {
    if (label === "V") return make("mark", { class: "verb" }, words, make("span", { class: "tag" }, verb.predicate.roleset));
    const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), choosePhrase(span));
    const attributes = { id: `argument-${span.join("-")}`, class: colour(label), role: "button", tabindex: 0, title: verb.meanings[label] };
    return make("mark", { ...attributes, "aria-pressed": sameSpan(span, chosen), onclick: () => choosePhrase(span), onkeydown },
      words, make("span", { class: "tag" }, make("b", {}, label), " ", opening(verb.meanings[label], 34)));
  };
}

// What the switches let through or, if the answer breaks nothing, how it differs from the usual one.
function offNotice({ sentence, verb, off }) {
  const usual = sentence.predicates.find((found) => found.predicate.index === verb.predicate.index);
  const onlyIn = (one, other) => one.after.filter(({ span, label }) => atSpan(other.after, span)?.label !== label);
  const listed = (pieces) => pieces.map(({ label, text }) => `${label} “${shortened(text)}”`).join(", ");
  const [gained, lost] = [onlyIn(verb, usual), onlyIn(usual, verb)];
  const differences = [gained.length > 0 && `gains ${listed(gained)}`, lost.length > 0 && `loses ${listed(lost)}`].filter(Boolean);
  const effect = differences.length
    ? `This is not the labeler’s usual answer: it ${differences.join(", and ")}.`
    : `This ${verb.predicate.pos}’s roles are the same as with all on.`;
  return make("p", { id: "off", class: "notice" }, `Switched off: ${off.join(", ")}. `,
    verb.let_through.length > 0 && [make("b", {}, "Let through: "), faults(verb.let_through), ". "], `${effect} `,
    make("button", { class: "link", onclick: () => update({ off: [] }) }, "Switch all on"));
}

// The event as `label` reports it, and what the sentence says of it.
function eventOf({ happening: { event, summary } }) {
  const field = (name, value) => make("span", {}, quiet(term(name)), " ", value);
  const participant = (name) => field(name, event[name]
    ? [make("b", {}, event[name]), event[`${name}_referent`] !== event[name] && [" (", term("referent"), ` ${event[`${name}_referent`]})`]]
    : quiet("none"));
  return make("div", { id: "event", class: event.happened ? "happened" : "" },
    make("p", { class: "fields" }, participant("agent"), participant("patient"), field("status", make("b", {}, term(event.status, event.status, "status"))),
      ["governor", "source"].map((name) => event[name] && field(name, make("b", {}, event[name]))),
      make("span", {}, make("b", {}, event.happened ? "Counts as having happened" : "Does not count as having happened"), " ",
        quiet("(", term("factuality", "chance that it did happen"), `: ${percent(event.factuality)})`))),
    make("p", {}, summary));
}

function drawAnswer(view) {
  const { sentence, verb } = view;
  const answer = verb
    ? [verbButtons(view), markedSentence(sentence, verb.predicate.index, verb.after, answerMark(view)),
      !verb.after.length && remark(`This ${verb.predicate.pos} was given no arguments.`), view.off.length > 0 && offNotice(view), eventOf(verb),
      verb.predicate.pos !== "verb" && make("p", { id: "why-a-frame", class: "quiet small" }, verb.why_a_frame)]
    : [make("div", { class: "heading" }, make("h2", {}, "Nothing to label"), posSwitch()), make("p", { class: "frame" }, sentence.text), make("p", { class: "notice" }, sentence.note)];
  fill("answer", data.sentences.length > 1 && sentenceButtons(view), answer);
}

function draw() {
  const [view, focused] = [currentView(), document.activeElement.id];
  document.body.classList.toggle("no-verb", !view.verb);
  byId("parse").hidden = !view.sentence.nodes.length;
  byId("whole").checked = view.whole;
  drawAnswer(view);
  drawPronouns(view);
  if (view.sentence.nodes.length) drawTree(view);
  if (view.verb) {
    fill("predicate-key", view.verb.predicate.pos);
    drawPhrase(view);
    drawStages(view);
  }
  byId(focused)?.focus({ preventScroll: true });
  return view;
}

function update(change) {
  Object.assign(state, change);
  Object.assign(data, state.pos === data.other?.pos ? data.other : firstReading);
  state.span = currentView().span;  // so that the same phrase stays chosen when a switch takes away its role
  const address = addressOf(draw());
  history.replaceState(null, "", `#${address}`);
  if (byId("text")) byId("text").form.action = data.pos === firstReading.pos ? "/" : `/#pos=${data.pos}`;  // for the next text
  if (byId("export")) {
    const saved = new URL(byId("export").href);
    saved.searchParams.set("view", address);
    byId("export").href = saved;
  }
}

// A phrase may be chosen far down the page, where a narrow screen would not show what changed.
function choosePhrase(span) {
  update({ span });
  byId("phrase").scrollTop = 0;
  if (byId("verdict").getBoundingClientRect().top < 0) byId("phrase").scrollIntoView();
}

byId("open-glossary").addEventListener("click", () => showGlossary());
byId("close-glossary").addEventListener("click", () => byId("glossary").close());
if (data.sentences.length) {
  byId("whole").addEventListener("change", ({ target }) => update({ whole: target.checked }));
  addEventListener("hashchange", readAddress);
  addEventListener("resize", () => currentView().sentence.nodes.length && drawTree(currentView()));
  readAddress();
}
