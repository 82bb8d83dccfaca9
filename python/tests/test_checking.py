import pytest

import spantally

GOLD = [{"tokens": ["Ada", "left", "Lund"], "tags": ["B-PER", "O", "B-PER"]}]
RIGHT = [["B-PER", "O", "B-LOC"]]


def test_the_seeds_of_a_system_vote_once():
    found = spantally.audit(GOLD, {"base": RIGHT, "ours": spantally.Seeds([RIGHT, RIGHT])}, limit=None)
    assert [(each["votes"], each["runs"]) for each in found["suspects"]] == [(2, ["base", "ours/1", "ours/2"])]
    assert "from PER to LOC.</td>" in found._repr_html_()
    assert found.render("csv").startswith("id,votes,runs")


def test_the_corrected_gold_is_written_to_a_new_file(tmp_path):
    path = tmp_path / "corrected.jsonl"
    suspects = spantally.audit(GOLD, [RIGHT])["suspects"]
    assert spantally.correct(GOLD, suspects, path)["applied"] == [suspects[0]["id"]]
    assert spantally.score(path, RIGHT)["headline"]["value"] == 1
    with pytest.raises(FileExistsError):
        spantally.correct(GOLD, suspects, path)


def test_suspects_that_contradict_each_other_give_a_warning(tmp_path):
    suspects = spantally.audit(GOLD, [RIGHT, [["B-PER", "O", "O"]]])["suspects"]
    with pytest.warns(spantally.SpantallyWarning, match="Skipped 2 .* contradicts"):
        assert spantally.correct(GOLD, suspects, tmp_path / "new.jsonl")["applied"] == []


def test_annotators_have_their_names():
    with pytest.warns(spantally.SpantallyWarning, match='no other annotator uses "LOC"'):
        found = spantally.agree({"a": GOLD, "b": RIGHT})
    assert found["pairs"] == [{"a": "a", "b": "b", "units": 1, "f1": 0.5}]
    assert "Mean micro-F1 50.00" in found.render()


def test_bad_input_raises():
    with pytest.raises(spantally.InputError, match="short: "):
        spantally.audit(GOLD, {"short": [["O"]]})
    with pytest.raises(spantally.InputError, match="two annotators"):
        spantally.agree([GOLD])
    with pytest.raises(TypeError, match="list of paths"):
        spantally.audit(GOLD, "run.conll")
