// Reading a search. A term is whole words, a role, a role and its words as in A0:council, or a field and its value as
// in agent:"border guards".
const FIELDS = ["agent", "action", "patient", "happened", "status", "governor", "source"];
const ROLE = "(?:[cr]-)*(?:a[0-5a]|am(?:-[a-z]{3})?|v)";
const TERM = new RegExp(`(?:(${FIELDS.join("|")}|file|${ROLE}) ?: ?)?(?:"([^"]*)"?|([^ "]*))`, "g");
const ONLY_A_ROLE = new RegExp(`^(?!am$|v$)${ROLE}$`);  // "am" and "v" are also words

const typed = (text) => text.normalize().toLowerCase().replace(/[‘’ʼ]/g, "'").replace(/[“”„]/g, '"').replace(/\s+/g, " ");

// Returns text as it is compared: in lower case, with straight apostrophes, and without the quotes that a search cannot hold.
const folded = (text) => typed(text.replace(/["“”„]/g, "")).trim();

// Returns a test of whether a text has these words whole, so that "he" does not find "the".
function wholeWords(words) {
  const escaped = words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, "u");
  return (text) => !words || (text.includes(words) && pattern.test(text));
}

// Returns the known values that unquoted words stand for: the one that they spell, or else all that have them.
function valuesNamed(words, known) {
  for (const name of [words, words.replace(/^(the|an?) /, "")]) {
    const values = known.has(name) ? [name] : [...known.keys()].filter(wholeWords(name));
    if (values.length) return values;
  }
  return [];
}

// Returns the values that `lookUp` finds for a term. It takes from `rest` as many plain words as still name something, so
// "agent: border guards bridge" asks for the border guards, and leaves "bridge" to be found in the sentence.
function takeValues(term, rest, lookUp) {
  const end = term.isQuoted ? 0 : rest.findIndex((next) => next.key || next.isQuoted);
  for (let taken = end < 0 ? rest.length : end; taken >= 0; taken--) {
    const values = lookUp([term, ...rest.slice(0, taken)].map(({ words }) => words).join(" "));
    if (values.length) {
      rest.splice(0, taken);
      return values;
    }
  }
  return [];
}

function roleTest(role, words) {
  const hasWords = wholeWords(words);
  return (sentence, frame) => frame?.pieces.some(([label, text]) => (label === role || label.startsWith(`${role}-`)) && hasWords(text));
}

// Returns a test of a sentence and one of its frames, if it has any.
function testFor(term, rest, spellings) {
  const { key, words } = term;
  if (FIELDS.includes(key)) {
    if (!words) return (sentence, frame) => frame?.fields[key].length;
    const wanted = new Set(term.isQuoted ? [words] : takeValues(term, rest, (name) => valuesNamed(name, spellings[key])));
    const isWanted = (value) => wanted.has(value);
    // The tally's buttons write quoted terms, which must find just what was counted: referents, and not their wording.
    return (sentence, frame) => frame?.fields[key].some(isWanted) || (!term.isQuoted && frame?.worded[key]?.some(isWanted));
  }
  if (key === "file") {
    const wanted = new Set(takeValues(term, rest, (name) => [...spellings.file.keys()].filter((file) => file.includes(name))));
    return (sentence) => sentence.file.some((file) => wanted.has(file));
  }
  if (key) return roleTest(key, words);
  if (ONLY_A_ROLE.test(words)) return roleTest(words, "");
  const hasWords = wholeWords(words);
  return (sentence, frame) => hasWords(sentence.text) || (frame && hasWords(frame.roleset));
}

// Returns a test for each term of a search. `spellings` has each field's known values.
function testsFor(query, spellings) {
  const terms = [...typed(query).matchAll(TERM)]
    .map(([, key, quoted, plain]) => ({ key, words: (quoted ?? plain).trim(), isQuoted: quoted !== undefined }))
    .filter(({ key, words }) => key || words);
  const tests = [];
  while (terms.length) tests.push(testFor(terms.shift(), terms, spellings));
  return tests;
}
