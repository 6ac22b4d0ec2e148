import json

from conll05.study.error_stages import STAGES
from conll05.study.verb_groups import entropy


def test_every_error_is_given_one_stage(mirror, run):
    result = json.loads(run("analyse", "wsj24", "--json").stdout)["wsj24"]
    for kind in ("missed", "excess"):
        assert sum(result["errors"][stage][kind] for stage in STAGES) == result["overall"][kind]
    assert all(result["errors"][stage]["missed"] for stage in STAGES)
    assert entropy({"a": 2, "b": 2}) == 1


def test_a_set_with_gold_trees_gets_recall_by_construction(mirror, run):
    result = json.loads(run("analyse", "dev01", "--system", "baseline", "--json").stdout)["dev01"]
    rows = result["constructions"]
    assert rows["subject"]["recall"] > rows["controlled subject"]["recall"]
    wanted = sum(result["roles"][role][kind] for role in ("A0", "A1", "A2") for kind in ("correct", "missed"))
    assert sum(row["count"] for row in rows.values()) == wanted
    assert "shared object" in run("analyse", "dev01", "wsj24", "--system", "baseline").stdout
