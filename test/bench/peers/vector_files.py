"""vector_files.py JOBS: for each {format, path, expected} of a JSON list, whether the format's owner reads from
`path` the words and numbers of `expected`, a word2vec binary file; null where the owner refuses the file."""
import json
import sys

import numpy
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors


def pair(vectors):
    return vectors.index_to_key, vectors.vectors


def with_words(matrix, path):
    with open(path, encoding="utf-8", newline="\n") as lines:
        return [line.rstrip("\n") for line in lines], matrix


READERS = {
    "word2vec": lambda path: pair(KeyedVectors.load_word2vec_format(path)),
    "word2vec-binary": lambda path: pair(KeyedVectors.load_word2vec_format(path, binary=True)),
    "glove": lambda path: pair(KeyedVectors.load_word2vec_format(path, no_header=True)),
    "fasttext-binary": lambda path: pair(load_facebook_vectors(path)),
    "npy": lambda path: with_words(numpy.load(path), path[:-4] + ".vocab"),
}


def agrees(format, path, expected):
    try:
        words, rows = READERS[format](path)
    except (UnicodeDecodeError, EOFError):
        return None
    if expected is None:
        return False
    wanted_words, wanted_rows = READERS["word2vec-binary"](expected)
    if format != "fasttext-binary":
        return words == wanted_words and bool(numpy.array_equal(rows, wanted_rows))
    # fastText gives its end-of-sentence mark no n-grams, and gensim does.
    kept = [word != "</s>" for word in words]
    return words == wanted_words and bool(numpy.allclose(rows[kept], wanted_rows[kept], rtol=0, atol=1e-6))


print(json.dumps([agrees(**job) for job in json.loads(sys.argv[1])]))
