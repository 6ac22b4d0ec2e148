"use strict";
// A frame is shown if it matches every term. A term is whole words, a role, a role and its words as in A0:council, or
// a field of the event and its value as in agent:"border guards".
const ROLE = /^((?:[cr]-)*(?:a[0-5a]|am(?:-[a-z]{3})?|v))(?::(.*))?$/;
const FIELD = /^(agent|action|patient|happened):(.+)$/;
const TALLIED = 12;  // names in each column
const lower = (node) => node?.textContent.toLowerCase() ?? "";
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const names = (node, field) => node.dataset[field].split(" | ").filter(Boolean);

const sentences = [...document.querySelectorAll("section")].map((section, number) => {
  section.dataset.number = number + 1;
  const text = [...section.querySelectorAll("small, p")].map(lower).join(" ");
  const frames = [...section.querySelectorAll("details")].map((node) => ({
    node,
    text: `${text} ${lower(node.querySelector("summary"))}`,
    pieces: [...node.querySelectorAll("mark")].map((mark) => ({ role: mark.dataset.role.toLowerCase(), text: lower(mark) })),
  }));
  return { section, text, frames };
});
const frames = sentences.flatMap((sentence) => sentence.frames);

// Returns a test of whether a text has these words whole, so that "he" does not find "the".
function wholeWords(words) {
  const escaped = words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, "u");
  return (text) => !words || pattern.test(text);
}

// Returns a test of a frame, or of a sentence that has none.
function testFor(term) {
  const [, field, value] = term.match(FIELD) ?? [];
  if (field) return ({ node }) => node && names(node, field).some((name) => name.toLowerCase() === value);
  const [, role, words] = term.match(ROLE) ?? [];
  const isWord = !role || (words === undefined && ["am", "v"].includes(role));
  const hasWords = wholeWords(isWord ? term : words ?? "");
  if (isWord) return ({ text }) => hasWords(text);
  return ({ pieces = [] }) => pieces.some((piece) => (piece.role === role || piece.role.startsWith(`${role}-`)) && hasWords(piece.text));
}

function search() {
  const query = document.getElementById("search").value.toLowerCase();
  const tests = (query.match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).map((term) => testFor(term.replaceAll('"', "")));  // quotes keep words together
  const isWanted = (item) => tests.every((test) => test(item));
  for (const frame of frames) frame.node.hidden = !isWanted(frame);
  for (const sentence of sentences) {
    sentence.section.hidden = sentence.frames.length ? sentence.frames.every((frame) => frame.node.hidden) : !isWanted(sentence);
  }
  const shown = frames.filter(({ node }) => !node.hidden).length;
  const inSentences = counted(sentences.filter(({ section }) => !section.hidden).length, "sentence");
  document.getElementById("count").textContent = `${tests.length ? `${shown} of ` : ""}${counted(frames.length, "frame")}, in ${inSentences}`;
}

// A column of the commonest names among the events that happened. Each is a button that searches for its frames.
function tally(field) {
  const counts = new Map();
  for (const { node } of frames.filter(({ node }) => node.dataset.happened === "true")) {
    const own = new Map(names(node, field).map((name) => [name.toLowerCase(), name]));
    for (const [key, name] of own) counts.set(key, { name: counts.get(key)?.name ?? name, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  const column = document.createElement("div");
  column.append(Object.assign(document.createElement("h2"), { textContent: `Commonest ${field}s, in events that happened` }));
  for (const { name, count } of [...counts.values()].sort((a, b) => b.count - a.count).slice(0, TALLIED)) {
    const button = Object.assign(document.createElement("button"), { textContent: `${name} ${count}` });
    button.addEventListener("click", () => {
      document.getElementById("search").value = `${field}:"${name}" happened:true`;
      search();
    });
    column.append(button);
  }
  return column;
}

document.getElementById("tally").append(...["agent", "action", "patient"].map(tally));
document.getElementById("search").addEventListener("input", search);
search();
