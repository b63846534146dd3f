import numpy as np
import pytest

from citeloom.clustering.corpus import Corpus
from citeloom.clustering.describe.mapping import map_partition
from citeloom.clustering.describe.names import name_clusters
from citeloom.clustering.meanings import Meanings

FRAMES = ["{}: a first look", "Towards {}", "On {} in practice", "Why {}?", "{}, revisited"]


def names_of(*subjects, frames=FRAMES, abstract="We study {}.", **options):
    written = [(subject, frame) for subject in subjects for frame in frames]
    corpus = Corpus.of(
        [str(row) for row in range(len(written))],
        titles=[frame.format(subject) for subject, frame in written],
        abstracts=[abstract.format(subject) for subject, _ in written],
        words=[[f"w{len(subject)}"] for subject, _ in written],
    )
    return map_partition(corpus, np.arange(len(written)) // len(frames), **options).names


@pytest.mark.parametrize(
    "phrase",
    [
        "reinforcement learning",
        "case-based reasoning",
        "Markov chain Monte Carlo",
        "quality of service",
        "peer-to-peer networks",
        "DNA repair",
        "нейронные сети",
        "मशीन अनुवाद",
    ],
)
def test_a_name_is_the_whole_phrase_as_written(phrase):
    names = names_of(phrase, "sourdough bread")
    assert [name.name for name in names] == [phrase, "sourdough bread"]


def test_chinese_phrases_are_rebuilt_from_pairs_of_characters():
    frames = ["基于{}的研究", "{}的应用", "关于{}", "{}与实践"]
    names = names_of("深度学习", "量子计算", frames=frames, abstract="{}。")
    assert [name.name for name in names] == ["深度学习", "量子计算"]


def test_title_case_and_capitals_are_lowered():
    names = names_of("Honey Bees", "DARK MATTER", frames=["{}", "{}."], abstract="")
    assert [name.name for name in names] == ["honey bees", "dark matter"]


def test_boilerplate_near_repeats_and_unnamed_words_stay_out():
    abstract = "We propose {0}. A neural network. © Madeup Press. All rights reserved."
    terms = names_of("neural networks", "rye bread", abstract=abstract)[0].terms
    assert [term for term in terms if "neural" in term or "network" in term] == ["neural networks"]
    assert not {"madeup", "rights", "propose", "w15"} & set(" ".join(terms).lower().split())


def test_stop_words_leave_names_in_every_form():
    names = names_of("coral reefs", "rye bread", stop_words=["Reef"])
    assert names[0].name == "coral"
    assert "reef" not in " ".join(names[0].terms)


def test_clusters_with_the_same_text_have_different_names():
    names = names_of(*["rye bread"] * 4, frames=["{}", "{}."])
    assert len({name.name for name in names}) == 4
    assert all(name.name.startswith("rye bread") for name in names)


def name_groups(*groups, encode=None):
    """The names of these lists of titles. With `encode`, the papers get vectors too."""
    titles = [title for group in groups for title in group]
    meanings = {"meanings": Meanings.of(encode(titles), encode)} if encode else {}
    corpus = Corpus.of([str(row) for row in range(len(titles))], titles=titles, **meanings)
    labels = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    none = np.full(len(titles), -1)
    names = name_clusters(corpus, np.arange(len(titles)), labels, none, none[:0], ())[0]
    return [name.name for name in names]


def test_a_word_that_covers_the_topic_beats_a_rare_phrase():
    seals = ["On seals"] * 30 + ["Steller sea lions"] * 2
    assert name_groups(seals, ["On bats"] * 30) == ["seals", "bats"]


def test_the_search_query_is_no_name():
    def group(subject, with_query):
        return [f"Mark recapture of the {subject}"] * with_query + [subject] * (10 - with_query)

    with_most = ["Mark recapture"] * 14 + ["Mark recapture and hospitals"] * 6
    assert name_groups(with_most, group("bats", 4), group("frogs", 4))[0] == "hospitals"


def test_a_second_phrase_must_add_papers():
    bats, reptiles = ["Bats and their diversity"] * 10, ["On lizards"] * 6 + ["On snakes"] * 4
    first, second = name_groups(bats, reptiles)
    assert "," not in first
    assert second == "lizards, snakes"


def test_a_model_prefers_the_phrase_that_papers_are_near():
    def encode(texts):
        """A text is about the first of these subjects that it mentions."""
        subjects = [("trout", "salmon", "fish"), ("owls",), ("winter",)]
        mentions = [[any(w in text for w in words) for words in subjects] for text in texts]
        return np.eye(3)[np.argmax(mentions, axis=1)]

    fish = ["trout in winter"] * 3 + ["salmon in winter"] * 3 + ["fish in winter"] * 4
    owls = ["On owls"] * 10
    assert name_groups(fish, owls)[0] == "winter"
    assert "fish" in name_groups(fish, owls, encode=encode)[0]


def test_an_adjective_does_not_stand_alone_as_a_name():
    titles = [f"Number {n} is prepared" for n in range(6)] + ["Alloy"] * 4 + ["Honey bees"] * 10
    corpus = Corpus.of([str(row) for row in range(20)], titles=titles)
    assert map_partition(corpus, np.arange(20) // 10).names[0].name == "alloy"
