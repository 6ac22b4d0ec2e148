// The stages: a sentence each, what each changed, and the details for whoever opens one.
const standing = (phrase, stage) => phrase.trail.find((at) => at.stage === stage);

function phraseButtons(place, phrases) {
  const distinct = phrases.filter((phrase) => atSpan(phrases, phrase.span) === phrase);
  return make("div", { class: "phrases" }, distinct.map((phrase) => phraseButton(place, phrase, {})));
}

function pruningDetail({ sentence, verb }) {
  const pruned = verb.pruned.map(({ node, text }) => ({ text, span: [sentence.nodes[node].start, sentence.nodes[node].end] }));
  return [remark("Nearly every argument is a ", term("sister"), ` of the ${verb.predicate.pos}, or of a phrase above it. Pruning keeps those as `, term("candidate", "candidates"), ", and few others."),
    make("p", {}, "Kept"), phraseButtons("kept", verb.candidates), pruned.length > 0 && [make("p", {}, "Dropped"), phraseButtons("pruned", pruned)]];
}

function standings({ verb }, stage) {
  const phrases = verb.phrases.filter((phrase) => standing(phrase, stage));
  phrases.sort((one, other) => standing(other, stage).probability - standing(one, stage).probability);
  const rows = phrases.map((phrase) => {
    const at = standing(phrase, stage);
    return make("tr", {}, cell(phraseButton(stage, phrase)), figure(at.label && chip(at.label)), standingCells(at));
  });
  return rows.length > 0 && table(["Phrase", "", "Probability", "", "Passes?"], rows);
}

function piecesInLine(pieces) {
  return pieces.length ? pieces.map(({ label, text }) => [chip(label), ` ${shortened(text, 24)} `]) : quiet("no arguments");
}

function framesTable({ frames, winner }) {
  const rows = frames.map((frame, number) => make("tr", { class: number === winner ? "winner" : undefined },
    figure(number + 1), cell(piecesInLine(frame.pieces)), figure(percent(frame.local_probability)), figure(percent(frame.probability))));
  return table(["", "Frame", "Before", "After"], rows);
}

function totalsTable(totals) {
  const rows = totals.map((total) => make("tr", {}, cell(piecesInLine([total])), cell(total.frames.map((number) => number + 1).join(", ")), standingCells(total)));
  return table(["Role", "In frames", "Total", "", "Passes?"], rows, { class: "totals" });
}

const RULED_OUT_SHOWN = 2;

function ruledOutList(frames) {
  return make("ul", { class: "ruled-out" }, frames.map(({ pieces, breaches }) =>
    make("li", {}, make("b", {}, "Ruled out "), piecesInLine(pieces), make("br", {}), "because ", faults(breaches), ".")));
}

function rerankingDetail({ verb: { reranking } }) {
  const { winner, rival, lead, totals, ruled_out } = reranking;
  return [ruledOutList(ruled_out.slice(RULED_OUT_SHOWN)),
    remark("The constraints act here first: of the likeliest whole frames, only those that obey every one that is on are listed. ",
    "A second model then judges what no one phrase can show, such as the order of the roles."), framesTable(reranking),
  remark("A role’s new probability is the total of the frames that have it. ",
    winner === null ? "The answer comes from these totals, and is not the best single frame." : "Here the answer is the best frame, which is marked."),
  totalsTable(totals), lead && [make("h3", {}, `Why frame ${winner + 1}, rather than frame ${rival + 1}?`), weights("all-reranking", lead, "frame")]];
}

function votesTable({ verb }) {
  const rows = verb.votes.map(({ voter, share, options }) => make("tr", {}, make("th", {}, voter), figure(percent(share)),
    cell(piecesInLine(options.filter((option) => option.probability > 0.5)))));
  return table(["Opinion", "Share", "Over 50% likely"], rows);
}

const explained = (...text) => (view, step) => [remark(text), standings(view, step.stage)];
const DETAILS = {
  pruning: pruningDetail,
  identification: explained("A first ", term("classifier"), " asks only whether each candidate is an argument. It is lenient, as later stages can still say no."),
  classification: explained("A classifier gives each candidate a probability for every role, and for none. Here is each one’s likeliest role."),
  reranking: rerankingDetail,
  combination: (view) => [votesTable(view), make("p", {}, "Together"), standings(view, "combination")],
  constraints: explained("The decoder chooses the best frame that obeys every constraint that is on. If the wanted roles break none, the ILP needs no solver. The switches are beside the answer, at the top."),
  cleanup: explained("A written rule corrects the decoded frame."),
  sense: ({ verb }) => table([], verb.after.map(({ label }) => make("tr", {}, figure(chip(label)), cell(verb.meanings[label])))),
};

// They stand above all that they change, so a switch stays under the pointer, with the answer just below.
function switches({ verb, off }) {
  const toggle = (name) => update({ off: off.includes(name) ? off.filter((other) => other !== name) : [...off, name].sort() });
  const pos = data.pos === "verb" ? "verb" : "all";  // the examples are of verbs
  const tryIt = (name, example) => byId("text") && example && make("a", { href: `/?${new URLSearchParams({ text: example.text })}#verb=${example.verb}&pos=${pos}&switches` }, "See it matter.");
  return folding("switches", location.hash.includes("switches") || off.length > 0, "Switch off a constraint", make("div", { class: "switches" },
    data.constraints.map(({ name, meaning, example }) => make("label", {},
      make("input", { id: name, type: "checkbox", checked: present(!off.includes(name)), onchange: () => toggle(name) }),
      " ", make("code", {}, name), `: ${meaning.split("\n")[0].split(". ")[0].replace(/\.?$/, ".")} `,
      !verb.at_stake.includes(name) && quiet("No option here can break it. "), tryIt(name, example)))));
}

function changesOf(step, number) {
  return make("ul", { class: "inside changes" }, step.changes.map((change) => make("li", {},
    "“", phraseButton(`change-${number}`, change), "” ", chip(change.before), " → ", chip(change.after), ` because ${change.reason}.`)));
}

function stepItem(view, step, number) {
  const id = `step-${step.stage}${step.stage === "cleanup" ? number : ""}`;
  return make("li", { class: step.changes.length ? "changed" : undefined },
    folding(id, false, [make("b", {}, step.title), make("span", {}, step.summary)], make("div", { class: "inside" }, step.details.map((detail) => remark(detail)), DETAILS[step.stage](view, step))),
    step.stage === "reranking" && view.verb.reranking.ruled_out.length > 0 && make("div", { class: "inside" }, ruledOutList(view.verb.reranking.ruled_out.slice(0, RULED_OUT_SHOWN))),
    step.changes.length > 0 && changesOf(step, number));
}

function happening({ verb: { happening: { event, reasons, evidence } } }) {
  const summary = [make("b", {}, "Did it happen?"), make("span", {}, ` ${event.happened ? "Yes" : "No, or the text does not say so"}. The chance that it did is ${percent(event.factuality)}.`)];
  return folding("happening", false, summary, make("div", { class: "inside" }, reasons.map((reason) => make("p", {}, reason)), weights("all-happening", evidence, "event")));
}

function drawStages(view) {
  const { sentence, verb } = view;
  fill("stages",
    make("div", { class: "heading" }, make("h2", {}, `How did each stage treat “${sentence.tokens[verb.predicate.index]}”?`),
      quiet("Orange marks a stage that changed a role. Open any for more.")),
    sentence.note && make("p", { class: "notice" }, sentence.note),
    make("ol", { id: "steps" }, verb.steps.map((step, number) => stepItem(view, step, number))),
    happening(view),
    verb.predicate.pos === "verb" && make("div", { id: "baseline" }, make("h3", {}, "For comparison: the six rules of the 2005 ", term("baseline")),
      markedSentence(sentence, verb.predicate.index, verb.baseline, plainMark)));
}
