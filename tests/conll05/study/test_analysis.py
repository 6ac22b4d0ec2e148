import json

from conll05.study.error_stages import STAGES
from conll05.study.verb_groups import entropy


def test_every_error_is_given_one_stage(mirror, run):
    result = json.loads(run("analyse", "wsj24", "--json").stdout)["wsj24"]
    for kind in ("missed", "excess"):
        assert sum(result["errors"][stage][kind] for stage in STAGES) == result["overall"][kind]
    assert all(result["errors"][stage]["missed"] for stage in STAGES)
    assert entropy({"a": 2, "b": 2}) == 1
