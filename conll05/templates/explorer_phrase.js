// The chosen phrase: what became of it, its features in plain words, and then the weights behind them.

// Wherever whole tokens spell these words, whatever their case, spacing and style of quotation mark.
function findWords(tokens, words) {
  const squeezed = (text) => text.toLowerCase().replace(/\s+/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const spans = tokens.flatMap((_, start) => tokens.slice(start).map((_, extra) => [start, start + extra + 1]));
  return spans.filter((span) => squeezed(tokens.slice(...span).join("")) === squeezed(words));
}

function phraseMenu({ sentence, verb, span }) {
  const option = (phrase) => make("option", { value: phrase.span.join("-"), selected: present(span && sameSpan(span, phrase.span)) },
    `${phrase.label ? `${phrase.label}: ` : ""}${shortened(phrase.text, 56)}`);
  const others = verb.phrases.filter((phrase) => !phrase.label);
  if (span && !atSpan(verb.phrases, span)) others.push(verdictOn(sentence, verb, span));
  const groups = [
    ["Arguments", verb.phrases.filter((phrase) => phrase.label)],
    ...Object.entries(data.titles).reverse().map(([stage, title]) =>
      [`Dropped in ${title.toLowerCase()}`, others.filter((phrase) => phrase.stage === stage)]),
  ];
  const onchange = (event) => update({ span: event.target.value.split("-").map(Number) });
  return make("select", { id: "menu", "aria-label": "The phrase to explain", onchange },
    groups.map(([label, phrases]) => phrases.length > 0 && make("optgroup", { label }, phrases.map(option))));
}

function whyNotBox({ sentence, span }) {
  function onkeydown({ key, target }) {
    if (key !== "Enter") return;
    const spans = findWords(sentence.tokens, target.value);
    if (!spans.length) return fill("not-found", "The sentence does not have those words. Give whole words, in order.");
    const words = target.value;  // asking again moves on to their next occurrence
    update({ span: spans[(spans.findIndex((found) => span && sameSpan(found, span)) + 1) % spans.length] });
    byId("why-not").value = words;
  }
  return make("input", { id: "why-not", type: "text", placeholder: "Why not…? Type some words", "aria-label": "Why not these words?", onkeydown });
}

function verdictOn(sentence, verb, span) {
  return atSpan(verb.phrases, span) ?? { span, text: wordsOf(sentence, span), label: null, stage: "parser", reason: data.not_a_phrase, trail: [] };
}

function textbookTable(candidate) {
  const rows = candidate.textbook.map(({ name, atom, value, meaning, used }) =>
    make("tr", {}, make("th", {}, term(atom, name, "atom")), cell(make("b", {}, atom === "phrase_type" ? term(value) : breakable(value ?? "none")), " ", quiet(meaning, !used && " (unused by this model)"))));
  return table([], rows, { id: "textbook" });
}

function trailTable(verdict) {
  const rows = verdict.trail.map((standing) => make("tr", {},
    make("th", {}, data.titles[standing.stage]), cell(standing.label ? chip(standing.label) : "an argument"), standingCells(standing)));
  return table(["After each stage", "Likeliest", "Probability", "", "Passes?"], rows, { id: "trail" });
}

function evidence({ identification, classification }, { trail }) {
  const key = "Each feature adds its weight: blue for, red against. Names link to the glossary.";
  const part = (id, question, answer, found) => folding(`weights-${id}`, isWide(),
    [`${question} `, quiet(`${percent(found.probability, trail.find((at) => at.stage === id)?.needed)} for ${answer}`)],
    found.score !== null && remark(key), weights(`all-${id}`, found));
  return [
    identification && part("identification", "Identification: is it an argument?", "yes", identification),
    classification && part("classification", `Classification: ${classification.label}, rather than ${classification.rival}?`, classification.label, classification),
  ];
}

// Where the re-ranker had the last word, the classifiers' weights are not the reason, so its own come first.
function rerankersEvidence({ winner, rival, lead, frames, totals }, span) {
  const row = (number) => make("tr", {}, make("th", { class: "number" }, `Frame ${number + 1}`), cell(piecesInLine(frames[number].pieces)));
  return [totalsTable(totals.filter((total) => sameSpan(total.span, span))),
    lead && folding("weights-reranking", isWide(), `Re-ranking: frame ${winner + 1}, rather than frame ${rival + 1}?`,
      table([], [winner, rival].map(row)), weights("all-frames", lead, "frame"))];
}

function drawPhrase(view) {
  const { sentence, verb, span } = view;
  const verdict = verdictOn(sentence, verb, span);
  const candidate = atSpan(verb.candidates, span);
  const argument = verb.arguments.find((found) => found.spans.some((piece) => sameSpan(piece, span)));
  const meaning = verdict.label && [verb.meanings[verdict.label], argument?.verbnet_role && `VerbNet’s ${argument.verbnet_role}`].filter(Boolean).join("; ");
  fill("phrase",
    make("h2", {}, verdict.label ? "Why this role?" : "Why no role?"),
    make("div", { id: "ask" }, phraseMenu(view), whyNotBox(view)),
    make("p", { id: "not-found", class: "small", role: "status" }),
    make("div", { id: "verdict" },
      make("p", { class: "what" }, `“${shortened(verdict.text, 60)}” `, chip(verdict.label), " ", quiet(meaning)), make("p", {}, verdict.reason)),
    candidate ? textbookTable(candidate) : !verdict.trail.length && remark("It was never a candidate, so no classifier saw it, and it has no features."),
    verdict.trail.length > 0 && trailTable(verdict), verdict.stage === "reranking" && rerankersEvidence(verb.reranking, span),
    candidate && evidence(candidate, verdict), protoRoles(verb, argument));
}
