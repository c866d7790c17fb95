import pickle
import time

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.errors import InputError
from lisa_spark.graph.derivation import Derivation
from lisa_spark.lexicon.forms import EDGE
from lisa_spark.text.reading.batches import batches
from lisa_spark.text.reading.tokens import Shape, Tokenizer

CASES = {
    "marks": [
        ('Good, "bad"?!?! ugly... (sad)', 'good|,|"|bad|"|!!|ugly|.|(|sad|)'),
        ("nice:-))) ^.^ 10/10 3.5", "nice|:)|^.^|10/10|NUMBER"),
        ("(sad): fun", "(|sad|)|:|fun"),
        ("great!Thanks", "great|!|thanks"),
    ],
    "phrases": [
        ("We are fed up", "we|are|fed up"),
        ("gave up heart-attacks", "gave up|heart attacks"),
        ("I can't wait", "i|can not wait"),
        ("good day", "good|day"),
        ("do it", "do|it"),
    ],
    "sentence ends": [
        *((f"sad{end}fun", "sad|.|fun") for end in ("\r", "\u2028", "。", "\n\n", "<br/>", "\n* ")),
        ("sad\r\nfun", "sad|fun"),
        ("sad\nFun", "sad|.|fun"),
        ("so " * 22 + "not\nHappy so\nsad", "so|" * 22 + "not|happy|so|sad"),
    ],
    "hashtags": [
        ("#worstflightever", "HASH|worst|flight|ever"),
        ("#NeverGoingBack", "HASH|never|going back"),
        ("#so_very_tired", "HASH|so|very|tired"),
        ("#ILOVEthis", "HASH|i|love|this"),
        ("#dontcare #2024wins", "HASH|do|not|care|HASH|NUMBER|wins"),
        *(
            (f"#{name}", "HASH|UNKNOWN")
            for name in ["spotify", "warrington", "hateley", "painswick"]
        ),
    ],
    "escapes": [
        (r"wasn\xe2\x80\x99t fun", "was|not|fun"),
        (r"wasn\u2019t\tfun\r\nsad", "was|not|fun|.|sad"),
        (r"\ud83d\ude0d \U0001f621 <f0><9f><98><8a> <U+0001F44D>", "😍|😡|😊|👍"),
        (r"wasn\342\200\231t <ed><a0><bd><ed><b8><8a>", "was|not|😊"),
        (r'b"wasn\'t fun"', '"|was|not|fun|"'),
    ],
    "mis-decoding": [
        *(
            ("wasn’t 😍 café".encode().decode(codec), "was|not|😍|cafe")
            for codec in ("latin-1", "mac-roman")
        ),
        ("â€œfunâ€ ðŸ˜", '"|fun|"|😍'),
        ("wasn?t wasn%27t wasn#39;t wasn\ufffdt", "|".join(["was|not"] * 4)),
        ("wasnâ€™t wasnÃ¢â‚¬â„¢t ðŸ˜¡", "was|not|was|not|😡"),
        ("wasn&amp;amp;#x27;t &quot;fun&quot; &#128525;", 'was|not|"|fun|"|😍'),
        ("ｓａｄ nai\u0308ve f\u200bun 𝐠𝐨𝐨𝐝", "sad|naive|fun|good"),
    ],
    "contractions": [
        *(
            (text, "was|not")
            for text in ("wasn't", "wasnt", "was nt", "wasn t", "was n't", "was n t")
        ),
        *((text, "will|not") for text in ("won’t", "wo n't", "won t", "won ' t")),
        ("it's mother's", "it|is|mother|'s"),
    ],
    "short codes": [
        (":+1: :grinning_face::rage:", "👍|😀|😡"),
        ("note:sad:", "note|:|sad|:"),
    ],
    "odd spellings": [
        ("goooood baaad happyy sooo", "good|bad|happy|so"),
        ("st*pid sh!t b@stard", "stupid|shit|bastard"),
        ("terible wonderfull hrorible fantastec", "terrible|wonderful|horrible|fantastic"),
        ("baad horibble Lovee $hit b*llsh*t", "bad|horrible|love|shit|bullshit"),
        ("Terible", "UNKNOWN"),
    ],
    "links": [
        *(
            (link, "LINK")
            for link in (
                "https://a.example/awful?x=1",
                "www.awful.example",
                "shop.example.com/happy-days",
                "love@example.org",
                r"C:\temp\new\awful.txt",
                "/var/log/terrible",
                "docs/sad_story.pdf",
            )
        ),
        ("@happy_cat sad/angry fun.it", "MENTION|sad|angry|fun|.|it"),
    ],
}
PARTS = (
    "good Bad SAD not fed up isn't don t cant I A www D b é 😍 :D 3.5 &amp; \\n <br> â€™ unhappily"
)
TEXTS = st.lists(
    st.sampled_from([*PARTS.split(), *"     \n\t\r\0\u00a0\u0301,.!?;:()\"'-#@*/_\ud83d"])
    | st.text(max_size=3),
    max_size=25,
).map("".join)


@pytest.mark.parametrize(("text", "forms"), [case for each in CASES.values() for case in each])
def test_a_text_is_read_as_its_writer_meant(read, text, forms):
    assert read(text) == forms


def test_shapes_hashtags_and_derivations(tokenizer):
    tokens = tokenizer.read(["sad Sad SAD saaad #sad unjoyfully"])
    assert tokens.shape[:4].tolist() == list(Shape)
    assert tokens.hashtag.nonzero()[0].tolist() == [4, 5]
    assert tokens.derivation.tolist() == [0] * 6 + [Derivation.TURNED, 0]


def test_places_are_in_the_original_text(tokenizer):
    texts = ["", "é  Fed\nup,sad&amp;caf\\xc3\\xa9 #SoHappy", "ðŸ˜¡ isn&#39;t (fun)."]
    tokens = tokenizer.read(texts, spans=True)
    owners = np.arange(3).repeat(np.diff(tokens.first))
    shown = [texts[n][a:b] for n, a, b in zip(owners, tokens.start, tokens.end, strict=True)]
    assert shown == [
        *("", "é", "Fed\nup", ",", "sad", "&amp;", "caf\\xc3\\xa9", "#", "So", "Happy", ""),
        *("ðŸ˜¡", "isn&#39;t", "isn&#39;t", "(", "fun", ")", ".", ""),
    ]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(TEXTS, min_size=1, max_size=30))
def test_a_text_reads_the_same_alone_and_in_a_large_batch(tokenizer, texts):
    together = tokenizer.read([*texts, "the " * 21_000], spans=True)
    assert (together.form == EDGE).sum() == len(texts) + 1
    for text, start, end in zip(texts, together.first, together.first[1:], strict=False):
        alone = tokenizer.read([text], spans=True)
        for ours, theirs in zip(alone, together, strict=True):
            assert ours.tolist() == theirs[start:end].tolist()
        assert ((alone.start >= 0) & (alone.start <= alone.end) & (alone.end <= len(text))).all()


def test_every_kind_of_chunk_reads_the_same_in_a_large_batch(tokenizer):
    texts = [text for each in CASES.values() for text, _ in each]
    texts += [
        "“Zorblax,” ('twas) well-made--x 'em - 5 10/10 3:15 @a_1 Http://a.b/c Nooo Unwatchably",
        """b'' u"" b') u',""",
    ]
    together = tokenizer.read([*texts, "the " * 21_000])
    alone = [tokenizer.read([text]) for text in texts]
    for field in range(4):
        expected = np.concatenate([tokens[field] for tokens in alone])
        assert together[field][: len(expected)].tolist() == expected.tolist()


def test_no_phrase_runs_into_the_next_text(tokenizer):
    assert tokenizer.read(["fed", "up"]).first.tolist() == [0, 2, 4]


@pytest.mark.parametrize(
    "unit", ["\u0301\u0316", "a.", "a-", "a'", "#a", "&amp;", "\\x41", "/a", "a*", ":a", "Ã", "\nA"]
)
def test_time_is_linear(tokenizer, unit):
    def seconds(repeats):
        start = time.process_time()
        tokenizer.read(["a" + unit * repeats], spans=True)
        return time.process_time() - start

    assert seconds(16_000) < 40 * max(seconds(1000), 0.002)  # quadratic time would give 256


def test_it_can_be_pickled(tokenizer):
    copy: Tokenizer = pickle.loads(pickle.dumps(tokenizer))
    text = ["so fed up #badday terible"]
    assert copy.read(text).form.tolist() == tokenizer.read(text).form.tolist()


def test_a_dict_is_not_taken_for_its_keys():
    with pytest.raises(InputError, match="values"):
        list(batches({"id": "a sad day"}))
