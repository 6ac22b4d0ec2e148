// What each pronoun of the sentence stands for, and why. It is the same for every verb.

function antecedentRow(pronoun, { text, where, stands_for, passes_on, evidence }, number) {
  const id = `antecedent-${pronoun.index}-${number}`;
  const name = [make("b", {}, text ?? "none"), stands_for && ` → ${stands_for}`, stands_for && passes_on < 1 && ` (${percent(passes_on)})`];
  const why = folding(id, false, [name, " ", quiet(where)], weights(`all-${id}`, evidence, "pronoun"));
  return make("tr", {}, cell(why), bar(evidence.probability), figure(percent(evidence.probability)));
}

function drawPronouns({ sentence }) {
  const pronouns = sentence.pronouns ?? [];
  byId("pronouns").hidden = !pronouns.length;
  const parts = pronouns.map((pronoun) => folding(`pronoun-${data.sentences.indexOf(sentence)}-${pronoun.index}`, false,
    [make("b", {}, pronoun.word), pronoun.name === null ? quiet(" is left alone") : ` → ${pronoun.name}`],
    make("p", {}, pronoun.reasons.join(" ")),
    pronoun.candidates.length > 0 && table(["Candidate (open one to see its features)", "", "Probability"],
      pronoun.candidates.map((candidate, number) => antecedentRow(pronoun, candidate, number)))));
  fill("pronouns", make("div", { class: "heading" }, make("h2", {}, "Who do the pronouns stand for?"), quiet("Open one to see why.")), parts);
}
