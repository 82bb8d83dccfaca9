import json
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy
import pytest

import spantally
import spantally.seqeval
from spantally._child import SCORER

GOLD = [["B-PER", "I-PER", "O"], ["B-LOC"]]
HALF = [["B-PER", "I-PER", "O"], ["O"]]


def headline(*inputs, **options):
    return spantally.score(*inputs, **options)["headline"]["value"]


def test_the_tests_use_the_installed_wheel():
    assert "site-packages" in spantally.__file__


def test_paths_give_the_commands_report():
    paths = ["examples/ner/gold", "examples/ner/runs/with-kb"]
    printed = subprocess.check_output(["node", "dist/cli/spantally.js", "score", *paths, "--format", "json"])
    assert spantally.score(paths[0], Path(paths[1])) == json.loads(printed)


def test_a_path_is_from_the_present_folder(tmp_path, monkeypatch):
    headline(GOLD, GOLD)
    (tmp_path / "gold.conll").write_text("Ada B-PER\nLind I-PER\nleft O\n\nLund B-LOC\n")
    monkeypatch.chdir(tmp_path)
    assert headline("gold.conll", HALF) == 0.5


@pytest.mark.parametrize(
    "predictions",
    [
        HALF,
        tuple(map(tuple, HALF)),
        [numpy.array(tags) for tags in HALF],
        [[(0, 2, "PER")], []],
        [[{"start": numpy.int64(0), "end": 2, "label": "PER", "score": numpy.float32(0.5)}], []],
        [{"tags": tags} for tags in HALF],
    ],
)
def test_tags_spans_and_records(predictions):
    assert headline(GOLD, predictions) == 0.5


def test_clusters():
    report = spantally.score([[[(0, 0), (2, 3), (5, 5)]]], [[[(0, 0), (2, 3)]]])
    assert report["total"]["exact"]["muc"]["recall"] == 0.5


def test_options_are_in_snake_case_and_may_hold_their_files():
    assert headline(GOLD, [[1, 2, 0], [0]], labels={0: "O", 1: "B-PER", 2: "I-PER"}) == 0.5
    assert headline(GOLD, [["B-X", "I-X", "O"], ["B-LOC"]], label_map={"X": "PER"}) == 1
    gold = [{"id": f"s{at}", "tokens": tags, "tags": tags} for at, tags in enumerate(GOLD)]
    total = spantally.score(gold, HALF, noisy={"s1"}, train=gold)["total"]
    assert (total["slices"]["noisy"]["fine"]["micro"]["f1"], total["entities"]["seen=rarely"]["gold"]) == (0, 2)


def test_parts():
    assert headline(spantally.Parts(en=GOLD, de=GOLD), spantally.Parts(de=GOLD, en=HALF)) == 0.75
    with pytest.warns(spantally.SpantallyWarning, match="no predictions for de"):
        assert spantally.score(spantally.Parts(en=GOLD, de=GOLD), spantally.Parts(en=HALF))["headline"] is None


@pytest.mark.parametrize(
    "call",
    [
        lambda bad: spantally.score(GOLD, bad),
        lambda bad: spantally.compare(GOLD, GOLD, bad),
        lambda bad: spantally.validate(bad, gold=GOLD),
    ],
)
def test_bad_input_raises_its_problems(call):
    with pytest.raises(spantally.InputError, match="predictions:2") as raised:
        call([GOLD[0], ["O", "O"]])
    assert [(each["code"], each["line"]) for each in raised.value.problems] == [("token-count", 2)]


def test_wrong_calls():
    with pytest.raises(FileNotFoundError, match="absent"):
        spantally.score("absent", GOLD)
    with pytest.raises(ValueError, match="unknown option decod"):
        spantally.score(GOLD, GOLD, decod="strict")
    with pytest.raises(TypeError, match="a list for each sentence"):
        spantally.score(GOLD[0], GOLD[0])
    with pytest.raises(TypeError, match="Only compare takes Seeds"):
        spantally.score(GOLD, spantally.Seeds([HALF, HALF]))
    with pytest.raises(ValueError, match="id2label"):
        spantally.score(GOLD, [[1, 1, 0], [0]], labels={"O": 0, "B-PER": 1})


def test_a_data_frame_may_have_empty_cells():
    class Frame:
        columns = ("tags", "weight")

        def to_dict(self, orient):
            return {"records": [{"tags": tags, "weight": float("nan")} for tags in HALF]}[orient]

    assert headline(GOLD, Frame()) == 0.5


def test_comparisons_of_runs_and_of_seeds():
    gold, half = GOLD * 20, HALF * 20
    assert spantally.compare(gold, half, gold)["p"] < 0.01
    over_seeds = spantally.compare(gold, spantally.Seeds([half, half]), spantally.Seeds([gold, half]))
    assert (over_seeds["difference"], over_seeds["seeds"]["b"]) == (0.25, ["b1", "b2"])
    assert "<table>" in over_seeds._repr_html_()


def test_a_notebook_gets_tables_in_which_labels_stay_text():
    tags = [["B-<script>"]]
    shown = spantally.score(tags, tags)._repr_html_()
    assert "<td>100.00</td>" in shown and "script&#62;" in shown and "<script" not in shown
    assert "<td>predictions</td>" in spantally.validate(tags)._repr_html_()


def test_one_process_serves_all_calls_and_threads_and_is_replaced_if_it_dies():
    headline(GOLD, GOLD)
    process = SCORER._running[0]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda run: headline(GOLD, run), [GOLD, HALF] * 8)) == [1, 0.5] * 8
    assert SCORER._running[0] is process
    os.kill(process.pid, signal.SIGKILL)
    process.wait()
    assert headline(GOLD, HALF) == 0.5


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_has_its_own_scorer():
    headline(GOLD, GOLD)
    process = SCORER._running[0]
    fork = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(0 if SCORER._running is None and headline(GOLD, HALF) == 0.5 else 1)
    )
    fork.start()
    fork.join()
    assert (fork.exitcode, headline(GOLD, GOLD), SCORER._running[0]) == (0, 1, process)


INTERRUPTED = """
import os, signal, sys, threading, spantally
def press_ctrl_c():
    # Opening the pipe waits for the scorer, which is then in the midst of its call.
    with open(sys.argv[1], "w") as pipe:
        os.killpg(0, signal.SIGINT)
        if sys.argv[2] == "ignored":
            pipe.write("a B-X\\n")
if sys.argv[2] == "ignored":
    signal.signal(signal.SIGINT, lambda *_: None)
threading.Thread(target=press_ctrl_c).start()
try:
    print(spantally.score([["B-X"]], sys.argv[1])["headline"]["value"])
except KeyboardInterrupt:
    print("next:", spantally.score([["B-X"]], [["O"]])["headline"]["value"])
"""


@pytest.mark.parametrize(("handling", "printed"), [("usual", "next: 0\n"), ("ignored", "1\n")])
def test_ctrl_c_ends_a_call_only_if_python_lets_it(handling, printed, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = [sys.executable, "-c", INTERRUPTED, tmp_path / "pipe", handling]
    assert subprocess.check_output(command, start_new_session=True, text=True, timeout=60) == printed


def test_without_node_it_says_so(tmp_path):
    code = "import spantally; spantally.score([['O']], [['O']])"
    ended = subprocess.run([sys.executable, "-c", code], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert "NodeNotFound: spantally needs Node 20.19 or later on the PATH, and found none." in ended.stderr


def test_a_flat_report_has_each_score_under_a_name_that_mlflow_takes():
    report = spantally.score("examples/ner/gold", "examples/ner/runs/baseline")
    flat = report.flat("dev/")
    assert flat["dev/macro-f1"] == report["headline"]["value"]
    assert flat["dev/en/fine.micro.recall"] == report["parts"]["en"]["fine"]["micro"]["recall"]
    assert flat["dev/entities.length_1.f1"] == report["total"]["entities"]["length=1"]["f1"]
    assert all(type(value) is float and 0 <= value <= 1 for value in flat.values())


def test_labels_that_differ_only_in_a_sign_keep_their_flat_scores():
    flat = spantally.score([["B-C#", "B-C+"]], [["B-C#", "O"]]).flat()
    assert (flat["fine.classes.C_.f1"], flat["fine.classes.C_.f1_"]) == (1, 0)


@pytest.mark.parametrize("label", ["X", 'a"b', "a\\", "a b", "a~b", "é😀"])
@pytest.mark.parametrize("more", [[], [[]]])
def test_lists_of_tags_score_as_their_records_do_whatever_their_signs(label, more):
    sides = [[[f"B-{label}", "O"], *more, [last]] for last in ("B-Y", "O")]
    records = [[{"tags": tags} for tags in side] for side in sides]
    assert spantally.score(*sides) == spantally.score(*records)
    assert list(spantally.seqeval.classification_report(*sides, output_dict=True, zero_division=0))[:2] == sorted(
        [label, "Y"]
    )


def test_thresholds_chosen_on_one_gold_filter_a_run_on_another():
    def run(words, *spans):
        entities = [{"start": 2 * at, "end": 2 * at + 1, "label": "X", "score": score} for at, score in spans]
        return [{"text": words, "entities": entities}]

    chosen = spantally.thresholds(run("a b c", (0, 1)), run("a b c", (0, 0.8), (1, 0.3)), min_recall=1)
    assert (chosen["threshold"], chosen["f1"]) == (0.8, 1)
    assert headline(run("d e f", (2, 1)), run("d e f", (0, 0.7), (2, 0.9)), min_score=chosen) == 1
    with pytest.raises(ValueError, match="fraction of 1"):
        spantally.thresholds(run("a b c", (0, 1)), run("a b c", (0, 0.8)), min_recall=95)


def test_a_polars_frame_gives_its_rows():
    class Frame:
        columns = ("tags",)

        def to_dict(self, *, as_series=True):
            raise AssertionError("Polars gives columns here, not rows.")

        def to_dicts(self):
            return [{"tags": tags} for tags in GOLD]

    assert headline(Frame(), HALF) == headline(GOLD, HALF)


def test_a_hugging_face_dataset_names_its_numeric_tags():
    names = ["O", "B-PER", "I-PER", "B-LOC"]
    rows = [{"ner_tags": [names.index(tag) for tag in tags]} for tags in GOLD]
    features = {"ner_tags": SimpleNamespace(feature=SimpleNamespace(names=names))}
    assert headline(SimpleNamespace(features=features, to_list=lambda: rows), HALF) == headline(GOLD, HALF)
