// The page: it searches and counts every sentence's facts, but draws only as many sentences as the reader asks for.
const DRAWN_AT_ONCE = 100;  // several screens, and still quick enough to draw again at each keystroke
const box = document.getElementById("search");
const drawn = document.getElementById("found");
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const spellings = Object.fromEntries([...FIELDS, "file"].map((field) => [field, new Map()]));  // from a folded value to its first spelling

// Returns a field's values folded, each once, and notes how they are spelled.
function readField(field, values = []) {
  const keys = [];
  for (const value of values) {
    const key = folded(value);
    if (!key || keys.includes(key)) continue;
    keys.push(key);
    if (!spellings[field].has(key)) spellings[field].set(key, value.replace(/["“”„]/g, ""));
  }
  return keys;
}

function readFrame({ roleset, fields, worded, pieces }) {
  for (const field of FIELDS) fields[field] = readField(field, fields[field]);
  for (const field in worded) worded[field] = readField(field, worded[field]);
  return { roleset: folded(roleset), fields, worded, pieces: pieces.map(([label, text]) => [label.toLowerCase(), folded(text)]) };
}

const sentences = [...document.querySelectorAll("#sentences > script")].map((script, place) => {
  const { text, file, frames } = JSON.parse(script.textContent);
  return { number: place + 1, markup: script.nextElementSibling, text: folded(text), file: readField("file", [file]), frames: frames.map(readFrame) };
});
const frameCount = sentences.reduce((sum, { frames }) => sum + frames.length, 0);
let found = [];  // each sentence that the search found, with those of its frames that matched

// Draws the found sentences until there are `count`, and returns the first new one.
function drawUpTo(count) {
  const template = document.createElement("template");
  const sections = found.slice(drawn.childElementCount, count).map(({ sentence, frames }) => {
    template.innerHTML = sentence.markup.textContent;  // the user's text in it was escaped as the page was written
    const section = drawn.appendChild(template.content.firstElementChild);
    section.dataset.number = sentence.number;
    section.querySelectorAll("details").forEach((line, place) => (line.hidden = !frames.includes(sentence.frames[place])));
    return section;
  });
  const more = document.getElementById("more");
  more.hidden = drawn.childElementCount === found.length;
  more.firstElementChild.textContent = `The first ${counted(drawn.childElementCount, "sentence")} of ${found.length.toLocaleString("en")}.`;
  return sections[0];
}

function search() {
  const tests = testsFor(box.value, spellings);
  found = [];
  for (const sentence of sentences) {
    const isWanted = (frame) => tests.every((test) => test(sentence, frame));
    const frames = sentence.frames.filter(isWanted);
    if (sentence.frames.length ? frames.length : isWanted()) found.push({ sentence, frames });
  }
  const frames = found.flatMap((match) => match.frames);
  const share = tests.length ? `${frames.length.toLocaleString("en")} of ` : "";
  document.getElementById("count").textContent = `${share}${counted(frameCount, "frame")}, in ${counted(found.length, "sentence")}`;
  tally(frames, spellings);
  drawn.replaceChildren();
  drawUpTo(DRAWN_AT_ONCE);
}

// Moves the keyboard's focus to a sentence, since the button that had it may be gone.
function goTo(section) {
  section.tabIndex = -1;
  section.focus();
}

// Adds a clicked entry's terms to the search, so that the frames shown are just those that it counted.
function narrow(event) {
  const button = event.target.closest("button");
  if (!button) return;
  const isUnclosed = typed(box.value).split('"').length % 2 === 0;
  const query = (box.value.trim() + (isUnclosed ? '"' : "")).replace(/:$/, ':""');  // half a term must not swallow the next
  box.value = [query, ...JSON.parse(button.dataset.terms).filter((term) => !query.includes(term))].join(" ").trim();
  search();
  goTo(drawn.firstElementChild);
}

box.addEventListener("input", search);
document.getElementById("tally").addEventListener("click", narrow);
document.getElementById("show-more").addEventListener("click", () => goTo(drawUpTo(drawn.childElementCount + DRAWN_AT_ONCE)));
document.getElementById("show-all").addEventListener("click", () => goTo(drawUpTo(found.length)));
search();
