import random
import threading
import time
from types import SimpleNamespace

import pytest
import seqeval.metrics
import torch
import transformers

import spantally
from spantally.huggingface import SubmitCallback, compute_metrics

LABELS = ["O", "B-PER", "B-LOC"]
STEPS = (10, 20, 30)


def examples(seed):
    """A word's id gives its label, but one in four is wrong. Each sentence starts with a special token."""
    draw = random.Random(seed)
    sentences = [[draw.randrange(1, 7) for _ in range(draw.randint(1, 6))] for _ in range(24)]
    return [
        {"input_ids": [9, *ids], "labels": [-100, *((each + (draw.random() < 0.25)) % 3 for each in ids)]}
        for ids in sentences
    ]


DEV, OTHER = examples(1), examples(2)
# The same shape as DEV, so that a server would take it for DEV.
TEST = [{**row, "labels": [-100, *([1] * (len(row["labels"]) - 1))]} for row in DEV]


def gold_of(rows):
    return [[LABELS[label] for label in row["labels"][1:]] for row in rows]


def padded(rows):
    width = max(len(row["labels"]) for row in rows)
    fills = {"input_ids": 0, "labels": -100}
    return {
        key: torch.tensor([row[key] + [fill] * (width - len(row[key])) for row in rows]) for key, fill in fills.items()
    }


def train(folder, client, dataset="none", evaluated=DEV, callbacks=({},), **settings):
    """Gives the trainer, once it has trained. `callbacks` has the options of each."""
    transformers.set_seed(7)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    config = transformers.BertConfig(vocab_size=10, id2label=dict(enumerate(LABELS)), **sizes)
    metrics = compute_metrics(config.id2label)
    schedule = {"max_steps": 30, "eval_strategy": "steps", "eval_steps": 10, "learning_rate": 0.02}
    quiet = {"seed": 7, "use_cpu": True, "report_to": [], "save_strategy": "no"}
    trainer = transformers.Trainer(
        transformers.BertForTokenClassification(config),
        transformers.TrainingArguments(folder, **{**schedule, **quiet, **settings}),
        data_collator=padded,
        train_dataset=DEV,
        eval_dataset=evaluated,
        compute_metrics=metrics,
        callbacks=[SubmitCallback(metrics, dataset, "bert", client=client, **options) for options in callbacks],
    )
    trainer.train()
    return trainer


def logged(trainer, key="eval_macro_f1"):
    return [entry[key] for entry in trainer.state.log_history if key in entry]


@pytest.fixture
def service(server, tmp_path):
    """A dataset of this test's own."""
    url, bucket = server
    client, dataset = spantally.Client(url), tmp_path.name

    def start(tracks, **options):
        (bucket / "gold" / dataset).mkdir()
        for track, rows in tracks.items():
            text = "\n".join("".join(f"w {tag}\n" for tag in tags) for tags in gold_of(rows))
            (bucket / "gold" / dataset / f"{track}.conll").write_text(text)
        while not is_ready(len(tracks)):
            time.sleep(0.1)
        return train(tmp_path, client, dataset, **options)

    def is_ready(tracks):
        try:
            return len(client.dataset(dataset)["parts"]) == tracks
        except spantally.ServerError:
            return False

    def report(step):
        while (found := client.report(dataset, f"bert-seed7-step{step}"))["status"] == "queued":
            time.sleep(0.1)
        return found

    def scores(track, steps=STEPS):
        return [report(step)["parts"][track]["fine"]["macro"]["f1"] for step in steps]

    return SimpleNamespace(train=start, report=report, scores=scores)


def evaluate_and_flush(trainer, *sets):
    metrics = trainer.evaluate(*sets)
    next(each for each in trainer.callback_handler.callbacks if isinstance(each, SubmitCallback)).flush()
    return metrics["eval_macro_f1"]


def test_each_evaluation_is_scored_and_submitted(service):
    trainer = service.train({"en": DEV})
    theirs = seqeval.metrics.f1_score(gold_of(DEV), trainer.compute_metrics.tags)
    assert logged(trainer, "eval_micro_f1")[-1] == pytest.approx(theirs)
    assert 0.6 < logged(trainer)[-1] < 1
    assert service.scores("en") == logged(trainer)
    assert service.report(20)["tags"] == {"group": "bert", "seed": 7, "step": 20}


BY_LENGTH = {"train_sampling_strategy": "group_by_length"}


@pytest.mark.parametrize(
    "settings",
    [
        BY_LENGTH,
        {"eval_do_concat_batches": False},
        {"batch_eval_metrics": True},
        {**BY_LENGTH, "eval_do_concat_batches": False},
        {**BY_LENGTH, "batch_eval_metrics": True},
    ],
    ids=" ".join,
)
def test_the_server_has_the_trainers_scores_however_it_batches(service, settings):
    trainer = service.train({"en": DEV}, **settings)
    assert service.scores("en") == pytest.approx(logged(trainer))


def test_an_evaluation_of_the_test_set_is_not_submitted(service, caplog):
    trainer = service.train({"en": DEV}, max_steps=25, eval_steps=20)
    expected = logged(trainer)
    assert evaluate_and_flush(trainer, TEST) not in expected
    assert "other sentences" in caplog.text
    last = evaluate_and_flush(trainer)
    assert service.scores("en", [20, 25]) == [expected[0], last]


def test_the_best_checkpoint_does_not_replace_the_last_step(service):
    # The lowest score is the best here, so that it is not the last.
    best = {"load_best_model_at_end": True, "metric_for_best_model": "macro_f1", "greater_is_better": False}
    trainer = service.train({"en": DEV}, save_strategy="steps", save_steps=10, learning_rate=0.003, **best)
    expected = logged(trainer)
    assert evaluate_and_flush(trainer) != expected[-1]
    assert service.scores("en") == expected


def test_the_only_evaluation_may_follow_the_training(service):
    trainer = service.train({"en": DEV}, eval_strategy="no")
    last = evaluate_and_flush(trainer)
    assert service.scores("en", [30]) == [last]


@pytest.mark.parametrize(
    "callbacks",
    [
        [{}],
        [{"part": "en"}, {"part": "de"}],
        [{"part": "en", "prefix": "eval_en"}, {"part": "de", "prefix": "eval_de"}],
    ],
    ids=["one callback", "one for each part", "with prefixes"],
)
def test_several_evaluation_sets_are_the_tracks_of_one_run(service, callbacks, caplog, recwarn):
    sets = {"en": DEV, "de": OTHER}
    trainer = service.train(sets, evaluated=sets, callbacks=callbacks)
    for track in sets:
        assert service.scores(track) == logged(trainer, f"eval_{track}_macro_f1")
    assert "spantally:" not in caplog.text
    assert not [each for each in recwarn if each.category is spantally.SpantallyWarning]


@pytest.mark.parametrize("options", [{}, {"part": "en"}], ids=["without a part", "with a part"])
def test_sets_that_name_no_track_are_answered_with_the_prefix_to_give(service, options, caplog):
    service.train({"en": DEV}, evaluated={"dev": DEV, "test": TEST}, callbacks=[options])
    assert 'prefix="eval_dev"' in caplog.text
    with pytest.raises(spantally.ServerError):
        service.report(30)


def test_a_prefix_chooses_one_of_several_sets(service):
    trainer = service.train({"en": DEV}, evaluated={"dev": DEV, "test": TEST}, callbacks=[{"prefix": "eval_dev"}])
    assert service.scores("en") == logged(trainer, "eval_dev_macro_f1")


def test_the_training_goes_on_while_the_server_is_away(tmp_path, caplog):
    assert len(logged(train(tmp_path, spantally.Client()))) == len(STEPS)
    assert "bert-seed7-step10 has no score on the server" in caplog.text


def test_evaluations_that_have_piled_up_are_sent_without_waiting_for_their_scores():
    all_evaluated, waits = threading.Event(), []

    def submit(*_, wait, **__):
        all_evaluated.wait()
        waits.append(wait)

    callback = SubmitCallback(compute_metrics(LABELS), "tiny", "bert", client=SimpleNamespace(submit=submit))
    for step in range(4):
        state = SimpleNamespace(global_step=step, is_world_process_zero=True)
        callback.on_evaluate(SimpleNamespace(seed=7), state, None, {"eval_macro_f1": 1})
    all_evaluated.set()
    callback.flush()
    assert waits[1:] == [False, False, True]


def test_logits_or_ids_as_lists():
    logits, labels = [[[0, 0, 9], [0, 9, 0], [0, 0, 9], [0, 9, 0]]], [[-100, 1, -100, 2]]
    for predictions in (logits, (logits, "hidden states"), [[2, 1, 2, 1]]):
        assert compute_metrics(LABELS)((predictions, labels))["micro_f1"] == 0.5
