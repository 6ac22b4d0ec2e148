"""Each lesson runs once, cell by cell as in a notebook, and its claims are checked against what it computed."""

import json
import re
from pathlib import Path

import jupytext
import nbformat
import pytest
from click.testing import CliRunner
from pytest import approx

from conll05.cli import main
from conll05.lessons import scripts, to_notebook
from conll05.scoring.published import PUBLISHED

FOLDER = Path(__file__).parents[1] / "lessons"
LESSONS = re.findall(r"\]\((\d\w+\.py)\)", (FOLDER / "README.md").read_text(encoding="utf-8"))


class Lesson:
    """A lesson that has run offline. Its variables are attributes."""

    def __init__(self, number, request):
        self._request = request
        notebook = nbformat.from_dict(to_notebook((FOLDER / LESSONS[number - 1]).read_text(encoding="utf-8")))
        self._text = " ".join(" ".join(c.source for c in notebook.cells if c.cell_type == "markdown").split())
        self._cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        self._names = {"__name__": "__main__"}
        printed = self._run(self._cells)
        assert ("conll05 data fetch" in printed) == any("if is_prepared(" in cell for cell in self._cells)
        pictures = re.findall(r"\[picture: (.+)\]", printed)
        assert len(pictures) >= 1 and all(Path(name).read_bytes().startswith(b"\x89PNG") for name in pictures)
        assert all(part in self._text for part in ("**The answer:**", "## Exercises", "## Reading", "## Solutions"))

    def _run(self, cells):
        for cell in cells:
            exec(cell, self._names)
        self.printed = self._request.getfixturevalue("capsys").readouterr().out
        return self.printed

    def __getattr__(self, name):
        return self._names[name]

    def with_corpora(self):
        """Run just the cells that asked for the corpora. Without them, the rest of the test is skipped."""
        self._request.getfixturevalue("monkeypatch").undo()
        self._request.getfixturevalue("mirror")
        self._request.getfixturevalue("monkeypatch").chdir(self._request.getfixturevalue("tmp_path"))
        assert "conll05 data fetch" not in self._run(cell for cell in self._cells if "if is_prepared(" in cell)

    def says(self, quotation, holds):
        assert quotation in self._text, "the lesson's text has changed, so check its claim again"
        assert holds, f"the lesson says {quotation!r}, but printed:\n{self.printed}"


@pytest.fixture
def lesson(request, offline, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CONLL05_HOME", str(tmp_path.parent / "lessons-home"))  # so that they share their parses
    monkeypatch.chdir(tmp_path)
    return lambda number: Lesson(number, request)


def test_the_task_and_its_scorer(lesson):
    it = lesson(1)
    it.says("it is A1 in both", [roles["a ladder"] for roles in it.roles_of.values()] == ["A1", "A1"])
    it.says("A0 is the giver, A1 the thing given", re.search(r"A0 .* giver(.|\n)*A1 .* thing given", it.printed))
    f1 = {name: result.overall.f1 for name, result in it.scores.items()}
    it.says("one word short costs as much as the wrong role", f1["one word short"] == f1["wrong role"])
    it.says("it costs more than saying nothing", f1["wrong role"] < f1["says too little"])
    it.says("to the ladder is the dearest", min(f1, key=f1.get) == "wrong attachment")
    it.says("F1 is 50, unlabelled F1 is 100 and labelling accuracy is 50", "1. 50.0 100.0 50.0" in it.printed)
    it.says("Precision is 100, recall is 25 and F1 is 40", "2. 100.0 25.0 40.0" in it.printed)
    it.says("opens with its five rules", re.findall(r"^(\d)\. (?:An?|The) ", it.printed, re.M) == [*"12345"])
    it.says("One correct, one excess and one missed", "correct=1, excess=1, missed=1" in it.printed)
    it.with_corpora()
    it.says("A0 and A1 are over half of all arguments", it.shares["A0"] + it.shares["A1"] > 50)


def test_six_rules(lesson):
    it = lesson(2)
    first = "[A0 The council] [AM-MOD will] [AM-NEG not] [V close] [A1 the bridge]\n"
    it.says("The rules get all of the first sentence right", first in it.printed)
    it.says("makes the bridge A1. But rule 5 gives up", it.passive == [(0, 2, "A1"), (3, 4, "V")])
    rules, learned = it.short["rules"], it.short["learned"]
    it.says("an F1 of about 65", rules["all roles"] == approx(65, abs=2.5))
    it.says("They do best on A0", max(rules, key=rules.get) == "A0")
    it.says("nothing at all for A2, times and places", rules["A2"] == rules["AM-TMP"] == rules["AM-LOC"] == 0)
    it.says("about 30 points ahead", learned["all roles"] - rules["all roles"] == approx(30, abs=4))
    it.says('The rules take "the dog" for the payer', "[A0 the dog] [V paid]" in it.printed)
    it.says("Put an adverb after the modal", "AM-MOD" not in [label for _, _, label in it.adverb])
    it.says("Here is our code for the six rules", "def baseline_frames(" in it.printed)
    it.says("It gains less than 2 points", 0 < it.seven - rules["all roles"] < 2)
    it.with_corpora()
    overall, roles = it.newspaper.overall, it.newspaper.roles
    half = PUBLISHED["punyakanok"].wsj / 2
    it.says("F1 falls below 40, about half of what the winner", overall.f1 < 40 and overall.f1 == approx(half, abs=3))
    it.says("one chunk is seldom the whole of an A1", roles["A1"].recall < 35)
    it.says("Recall is much lower than precision", overall.recall < overall.precision - 15)
    it.says("the only roles to score over 90", {r for r in roles if roles[r].f1 > 90} == {"AM-MOD", "AM-NEG"})


def test_trees_heads_and_paths(lesson):
    it = lesson(3)
    it.says('The head of "The owner of the dog" is *owner*', it.heads["The owner of the dog"][0] == "owner")
    it.says('The head of "in March" is *in*', it.heads["in March"] == ("in", "March"))
    subject, its_object = it.paths["The owner of the dog"], it.paths["the fine"]
    it.says(f"The subject's is {subject} and the object's is {its_object}.", len(it.paths["the dog"]) > len(subject))

    def share(path, role):
        return it.by_path[path][role] / it.by_path[path].total()

    it.says("mostly means A0, and the object's A1", share(subject, "A0") > 0.7 and share(its_object, "A1") > 0.7)
    it.says("no role has even half of them", all(share("PP↑VP↓VBD", role) < 0.5 for role in it.by_path["PP↑VP↓VBD"]))
    it.says("about three roles in four", it.short["path"] == approx(75, abs=4))
    it.says("far more than the phrase type does", it.short["path"] > it.short["phrase type"] + 15)
    it.says("Voice adds a little", 0 < it.short["path and voice"] - it.short["path"] < 4)
    it.says(f"1. {it.future['The fine']}.", it.future["The fine"].count("VP") == 3)
    it.says("Both objects have the same path", it.two_objects["him"] == it.two_objects["the fine"])
    it.says("our code for heads and paths", "def head_rank(" in it.printed and "def path_to_verb(" in it.printed)
    it.says("It falls.", it.with_head < it.short["path and voice"])
    it.with_corpora()
    it.says("nearly a thousand different paths", 900 < len(it.counts) < 1000)
    it.says("more than half of those occur only once", it.counts.count(1) > len(it.counts) / 2)
    it.says("The 20 commonest cover about half", sum(it.counts[:20]) / sum(it.counts) == approx(0.5, abs=0.06))
    it.says("under two roles in three", 50 < it.newspaper["path"] < 66)


def test_pruning(lesson):
    it = lesson(4)
    it.says(f"Of the {len(it.everything)} constituents here", "the dog" not in it.kept)
    arguments = {"The owner of the dog", "the fine", "in March"}
    it.says(f"keeps {len(it.kept)}, and the three arguments are among them", arguments <= set(it.kept))
    it.says("Both arguments are lost", not {"the fine", "in March"} & set(it.found_by["xue-palmer"]))
    it.says("It finds both again", {"the fine", "in March"} <= set(it.found_by["repaired"]))
    whole, pruned = it.short["all"], it.short["xue-palmer"]
    it.says("about half the constituents", pruned.candidates / whole.candidates == approx(0.5, abs=0.06))
    it.says("loses about 2 points of recall", round(whole.recall - pruned.recall) == 2)
    it.says("Here is our code for the rule", "def xue_palmer(" in it.printed)
    it.says("five steps up", it.steps["She"] == 5)
    it.says("Recall falls by over 10 points", pruned.recall - it.near.recall > 10)
    it.says("so F1 is 93", round(it.ceiling) == 93)
    it.with_corpora()
    whole, pruned, repaired = it.parsed.values()
    it.says("about four constituents in five", pruned.candidates / whole.candidates == approx(0.2, abs=0.03))
    it.says("loses about 6 points of recall", round(whole.recall - pruned.recall) == 6)
    it.says("the parser has already lost more than pruning does", 100 - whole.recall > whole.recall - pruned.recall)
    is_better = repaired.recall > whole.recall and repaired.candidates < whole.candidates / 3
    it.says("The repairs do better than keeping everything, with far fewer", is_better)
    it.says("keeps over 96% of the arguments", it.gold["xue-palmer"].recall > 96)
    it.says("most of what it misses is the parser's", 100 - pruned.recall > 2 * (100 - it.gold["xue-palmer"].recall))


def least_gain_and_widest_gap(results):
    maxent, svm = ([*by_step.values()] for by_step in results.values())
    return min(maxent[-1] - maxent[0], svm[-1] - svm[0]), max(abs(a - b) for a, b in zip(maxent, svm, strict=True))


def test_features_and_learners(lesson):
    it = lesson(5)
    it.says("Neither learner can get all four right", max(it.apart.values()) < 4)
    it.says("both learners get all four", min(it.together.values()) == 4)
    gain, gap = least_gain_and_widest_gap(it.short)
    it.says("each learner gains over 15 points", gain > 15)
    it.says("In no row do the two differ by as much as 4", gap < 4)
    it.says("Losing any one group costs under 5 points", max(it.lost.values()) < 5)
    bundled = [item["weight"] for item in it.evidence["contributions"]]
    it.says("its score too is the sum of their weights", sum(bundled) == approx(it.evidence["score"], abs=1e-3))
    it.says("they sum to A1's lead over A0", it.lead > 0 and sum(it.weights.values()) == approx(it.lead))
    it.says("Being before the verb speaks for A0", it.weights["position=before"] < 0)
    it.says("with the passive speaks for A1", it.weights["position=before & voice=passive & phrase_type=NP"] > 0)
    costs = [max(by_cost.values()) - min(by_cost.values()) for by_cost in it.by_cost.values()]
    it.says("A bad C costs either learner far more than the gap", min(costs) > 3 * gap)
    it.says("the same C does not suit both", it.by_cost["SVM"][0.03] > it.by_cost["MaxEnt"][0.03] + 3)
    it.says("sum to 1", it.probabilities.sum() == approx(1) and it.svm_scores.sum() != approx(1))
    it.with_corpora()
    gain, gap = least_gain_and_widest_gap(it.newspaper)
    it.says("the features are worth over 10 points, and the choice of learner under 4", gain > 10 and gap < 4)


def test_constraints_and_the_ilp(lesson):
    it = lesson(6)
    it.says("These options need three", sorted(it.inequalities) == ["x1 + x2 ≤ 1", "x1 + x2 ≤ 1", "x1 + x3 ≤ 1"])
    it.says("It takes the long A1", it.options[1] in it.chosen["greedy"])
    it.says(
        "it earns {ILP:.2f}, where greedy decoding earns {greedy:.2f}".format(**it.earned), len(it.chosen["ILP"]) == 3
    )
    free, greedy, ilp = (it.short[way] for way in it.WAYS)
    it.says("about one verb in seven", it.short["clashing"] == approx(100 / 7, abs=2))
    it.says("Obeying the constraints raises precision", ilp.precision > free.precision)
    it.says("the same frame for over 95% of the verbs", it.short["agreeing"] > 95)
    it.says("their F1s are within a point", abs(ilp.f1 - greedy.f1) < 1)
    it.says("our code for the constraints and the ILP", "def no_overlap(" in it.printed and "def solve(" in it.printed)
    it.says("Over 0.9", it.takes_long == {0.89: False, 0.91: True})
    it.says('the ILP labels "the baker" too', it.relative == {"greedy": [], "ILP": ["A0", "R-A0"]})
    it.says("it throws away a right answer", it.times == [(0, 1, "AM-TMP")])
    it.with_corpora()
    free, greedy, ilp = (it.newspaper[way] for way in it.WAYS)
    it.says("Again the constraints raise precision", ilp.precision > free.precision + 1)
    it.says("recall hardly moves", abs(ilp.recall - free.recall) < 1.5)
    it.says("greedy decoding is within a point of the ILP", abs(ilp.f1 - greedy.f1) < 1)
    it.says("constraints gain a little accuracy", 0 < ilp.f1 - free.f1 < 4)


def test_parse_errors_and_brown(lesson):
    it = lesson(7)
    it.says("nine of the systems", len(it.falls) == 9)
    it.says("each lost between 10 and 13 points", all(10 < fall < 13 for fall in it.falls.values()))
    right, wrong = ([(start, end) for start, end, _ in pieces[2:]] for pieces in it.labelled.values())
    it.says("makes the A1 too long and loses the other argument", (right, wrong) == ([(2, 4), (4, 7)], [(2, 7)]))
    it.says("The labeler is the same in every row", len({str(run["data"]) for run in it.runs.values()}) == 1)
    falls = {parser: it.recorded["WSJ"][parser] - it.recorded["Brown"][parser] for parser in it.runs}
    it.says("has the smallest fall", min(falls, key=falls.get) == "the built-in parser")
    it.says("Brown is more than 4 points behind", min(falls.values()) > 4)
    it.says(
        f"from {it.before:.1f} to {it.after:.1f}. With the boundaries alone it would be {it.boundaries_only:.1f}",
        it.boundaries_only == approx((it.before + it.after) / 2, abs=1),
    )
    it.says("It finds both the object and the time", it.repaired[2:] == [(2, 4, "A1"), (4, 6, "AM-TMP")])
    (wsj_low, _), (brown_low, brown_high) = it.intervals.values()
    it.says("the two intervals are far apart", wsj_low > brown_high + 3)
    it.says("Brown's is over 3 points wide", brown_high - brown_low > 3)
    it.says("differ by 0.04", PUBLISHED["punyakanok"].brown - PUBLISHED["haghighi"].brown == approx(0.04))
    it.with_corpora()
    gain = {part: it.by_tree["gold"][part] - it.by_tree["builtin"][part] for part in it.by_tree["gold"]}
    it.says("F1 rises by over 4 points", gain["F1"] > 4)
    it.says("Nearly all the gain is in finding the boundaries", gain["boundaries"] > 4 * abs(gain["roles"]))
    wsj, brown = it.by_set.values()
    it.says("both fall, each by over 3 points", all(wsj[part] - brown[part] > 3 for part in wsj))
    of_roles = brown["boundaries"] * (wsj["roles"] - brown["roles"]) / 100
    it.says("about half of the fall is in naming", of_roles / (wsj["F1"] - brown["F1"]) == approx(0.5, abs=0.12))
    it.says("only 426 sentences", len(it.test_sets["Brown"]) == 426)


def test_proto_roles_and_neural_models(lesson):
    it = lesson(8)
    it.says("Both subjects here are A0", it.boy.role == it.storm.role == "A0")
    is_likelier = [it.boy.properties[name] > it.storm.properties[name] for name in it.SHOWN[:3]]
    it.says("likelier than the storm to be sentient, aware, and acting on purpose", all(is_likelier))
    pairs = ((it.boy, it.boys_window), (it.storm, it.storms_window))
    instigates = [subject.properties["instigation"] > window.properties["instigation"] for subject, window in pairs]
    it.says("the subject is likelier than the window to have started the event", all(instigates))
    winner, features, bilstm, bert = it.history
    it.says("added less than a point", 0 < features.wsj - winner.wsj < 1)
    it.says(
        "added over 3, and still fell by 11", bilstm.wsj - winner.wsj > 3 and round(bilstm.wsj - bilstm.brown) == 11
    )
    it.says("added over 9, and cut the fall to under 7", bert.wsj - winner.wsj > 9 and bert.wsj - bert.brown < 7)
    classic, neural = it.reports.values()
    it.says(f"rated for {len(classic['gold']['properties'])} properties", classic["corpus"] == "spr2")
    it.says("much shorter than the paper's", neural["epochs"] <= 15)
    it.says("within 5 points of micro F1", abs(classic["gold"]["micro"] - neural["gold"]["micro"]) < 5)
    for report in (classic, neural):
        micro = [report[setting]["micro"] for setting in ("gold", "lenient", "strict")]
        it.says("Both lose when they must find the arguments", micro == sorted(micro, reverse=True))
        f1 = report["gold"]["properties"]
        easy, hard = min(f1["sentient"], f1["existed_during"]), max(f1["change_of_state"], f1["change_of_location"])
        it.says("Both are far better at whether an argument is sentient", easy > hard + 20)
    it.says("over ten times as fast", classic["sentences_per_second"] > 10 * neural["sentences_per_second"])
    it.says("under 600 arguments", classic["scored"] < 600)
    it.says("one is missed, so 66.7", it.missing_one == approx([200 / 3, 50]))
    it.says("Micro F1 is {micro:.0f} and macro F1 is {macro:.0f}".format(**it.constant), it.constant["macro"] < 50)
    it.with_corpora()
    it.says("gives each gap an interval", "95% interval" in it.printed and "disagree" in it.printed)


def test_thematic_roles(lesson):
    it = lesson(9)
    alternants = ("[A1 the window]", "[A1 The window]", "[A2 to the baker]", "[A2 the baker]")
    it.says("the window is A1 each time, and the baker is A2", all(piece in it.printed for piece in alternants))
    classes = {it.rolesets[f"{verb}.01"]["verbnet"] for verb in ("sell", "lend", "give")}
    it.says("*Sell*, *lend* and *give* are in class 13.1", classes == {"13.1"})
    it.says("A sum of money is an *asset*", it.sold["pounds"] == it.bought["pounds"] == ["A3", "asset", "Money"])
    farmer = [it.sold["farmer"], it.bought["farmer"]]
    it.says(
        "from A0 to A2, and in VerbNet from agent to source. Only FrameNet calls the farmer the Seller both times",
        farmer == [["A0", "agent", "Seller"], ["A2", "source", "Seller"]],
    )
    a0, a1, a2 = it.shares.values()
    it.says("A0 is an agent in about four rolesets of five", a0["agent"] == approx(80, abs=4))
    it.says("a theme or a patient in about two of three", a1["theme"] + a1["patient"] == approx(67, abs=4))
    it.says("its commonest thematic role covers under a fifth", max(a2.values()) < 20)
    it.says(
        "the A0 of *fear* and the A1 of *frighten*, but the experiencer of both",
        it.girl == {"fear": ("A0", "experiencer"), "frighten": ("A1", "experiencer")},
    )
    it.says("which is A2 for *break*", it.rolesets["break.01"]["themes"]["A2"] == "instrument")
    it.says("The labeler calls it A0", it.stone == ["A2", "A0"])
    it.says("Look for the frame element Seller", it.sellers == ["The farmer", "from the farmer"])


def test_counting_events(lesson):
    it = lesson(10)
    it.says('The winner is "she"', it.by_agent.most_common(1)[0][0] == "she" and it.by_agent["nobody"] == 1)
    by_thing = {event["patient"]: (event["status"], event["happened"]) for event in it.buyings}
    it.says("this one is `attempted`", by_thing["barn"] == ("attempted", False))
    it.says("has the status `reported`, and does count", by_thing["piano"] == ("reported", True))
    it.says("Nearly half of these frames tell of no purchase", 0.5 < len(it.done) / len(it.buyings) < 0.6)
    (leader, most), (_, next_most) = it.counted.most_common(2)
    it.says("Now the count has Helen Marsh in the lead", leader == "Helen Marsh" and most > next_most)
    it.says("one row is wrong: the wardrobe is Dunn's", [*it.excess] == [("Helen Marsh", "wardrobe")])
    of_reed = [thing for buyer, thing in it.missed if buyer == "Tom Reed"]
    it.says("Three of Reed's purchases have no row at all", of_reed == ["mirror", "boat", "beehives"])
    it.says("the count names the wrong winner", it.by_reading.most_common(1)[0][0] == "Tom Reed")
    it.says("even if all five are right, the true precision could be under 60%", it.interval(5, 5)[0] < 60)
    it.says("If 45 of 50 are right, it is between {:.0f}% and {:.0f}%".format(*it.intervals[50]), len(it.sample) == 5)
    it.says("Only the beehives", [*it.gained] == [("Tom Reed", "beehives")])
    it.says("60% of about 450", it.estimate == approx(450))


def test_every_script_is_a_listed_lesson():
    assert [script.name for script in scripts()] == LESSONS


def write_lessons(folder):
    return CliRunner().invoke(main, ["lessons", str(folder)])


@pytest.fixture
def folder(tmp_path):
    """A folder as a student gets it."""
    assert write_lessons(tmp_path / "week one" / "lessons").exit_code == 0
    return tmp_path / "week one" / "lessons"


def test_the_notebooks_are_valid_and_have_the_cells_that_jupytext_reads(folder):
    for name in LESSONS:
        notebook = json.loads((folder / name).with_suffix(".ipynb").read_text(encoding="utf-8"))
        nbformat.validate(notebook)
        expected = [(cell.cell_type, cell.source) for cell in jupytext.read(FOLDER / name).cells]
        assert [(cell["cell_type"], cell["source"]) for cell in notebook["cells"]] == expected


def test_students_are_sent_to_no_file_that_they_lack(folder):
    for file in folder.iterdir():
        text = file.read_text(encoding="utf-8")
        assert re.findall(r"[\w/]+\.(?:py|md)\b|\bdocs/", text) == [], file.name
    links = re.findall(r"\]\((.+?)\)", (folder / "README.md").read_text(encoding="utf-8"))
    assert sorted(links) == sorted(file.name for file in folder.glob("*.ipynb"))


def test_the_list_gives_the_sections_that_each_lesson_does():
    rows = re.findall(r"\((\d\w+\.py)\) \|.*\| (.+) \|", (FOLDER / "README.md").read_text(encoding="utf-8"))
    assert len(rows) == len(LESSONS)
    for name, sections in rows:
        _, reading = (FOLDER / name).read_text(encoding="utf-8").split("# - Jurafsky and Martin")
        assert set(re.findall(r"[\d.]+", sections)) <= set(re.findall(r"\d[\d.]*", reading.split("# - ")[0])), name


def test_an_edited_notebook_is_kept_and_a_deleted_one_comes_back(folder):
    edited, deleted = folder / "2_six_rules.ipynb", folder / "4_pruning.ipynb"
    edited.write_text("my work")
    deleted.unlink()
    result = write_lessons(folder)
    assert edited.read_text() == "my work" and deleted.exists()
    assert re.match(r"Wrote 4_pruning.ipynb in .*\nKept .*2_six_rules.ipynb", result.output)


def test_a_file_is_no_folder_for_the_lessons(folder):
    result = write_lessons(folder / "README.md")
    assert result.exit_code == 2 and "is a file" in result.output
