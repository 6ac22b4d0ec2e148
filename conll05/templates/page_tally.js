// Counting the frames that a search found. What happened and what did not are never added together.
const PARTS = { agent: "a0", action: "verb", patient: "a1" };  // each with its colour
const TALLIED = 10;  // entries in each list

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);  // a string is added as text, never as markup
  return node;
}

// Returns the commonest keys, each with its frames. A frame counts once for each key that it has.
function commonest(frames, keysOf) {
  const groups = new Map();
  for (const frame of frames) {
    for (const key of keysOf(frame.fields)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(frame);
    }
  }
  return [...groups].sort(([, some], [, others]) => others.length - some.length).slice(0, TALLIED);
}

// Returns a frame's triples, each as three lines: "Ada and Bo sold it" has two.
function triplesOf({ agent, action, patient }) {
  return agent.flatMap((doer) => patient.map((affected) => `${doer}\n${action}\n${affected}`));
}

// Returns a button that adds its terms to the search.
function termsButton(terms, ...children) {
  const button = element("button", "", ...children);
  button.dataset.terms = JSON.stringify(terms);
  return button;
}

function tripleButton(triple, frames, happened, spellings) {
  const parts = triple.split("\n").map((key, place) => {
    const field = Object.keys(PARTS)[place];
    return { field, name: spellings[field].get(key) };
  });
  const line = element("span", "", ...parts.flatMap(({ field, name }) => [element("mark", PARTS[field], name), " "]));
  if (!happened) {
    const statuses = commonest(frames, (fields) => fields.status);
    line.append(element("i", "", statuses.map(([status, own]) => (statuses.length > 1 ? `${status}\u00a0${own.length}` : status)).join(", ")));
  }
  const terms = [...parts.map(({ field, name }) => `${field}:"${name}"`), `happened:${happened}`];
  return termsButton(terms, element("b", "", frames.length), " ", line);
}

function list(heading, buttons, ifEmpty) {
  return element("div", "", element("h2", "", heading), ...(buttons.length ? buttons : [element("p", "quiet", ifEmpty)]));
}

// Draws the commonest triples, and then each part's commonest names. "Be" is left out, since nobody does it to anybody.
function tally(frames, spellings) {
  const events = (happened) => frames.filter(({ fields }) => fields.happened[0] === `${happened}` && fields.action[0] !== "be");
  const triples = (heading, happened) => {
    const buttons = commonest(events(happened), triplesOf).map(([triple, own]) => tripleButton(triple, own, happened, spellings));
    return list(heading, buttons, "None with both an agent and a patient.");
  };
  const names = (field) => {
    const buttons = commonest(events(true), (fields) => fields[field]).map(([key, own]) => {
      const name = spellings[field].get(key);
      return termsButton([`${field}:"${name}"`, "happened:true"], `${name} ${own.length}`);
    });
    return list(`Commonest ${field}s, in events that happened`, buttons, "None.");
  };
  document.getElementById("triples").replaceChildren(
    triples("Who did what to whom: the commonest events that happened", true),
    triples("Counted apart: what did not happen, or has not yet", false),
  );
  document.getElementById("names").replaceChildren(...Object.keys(PARTS).map(names));
}
