"""keyed_vectors.py TASK ARGUMENT...: gensim's side of the lookup benchmarks. Prints one JSON value."""
import json
import sys
import time

import numpy
from gensim.models import KeyedVectors


def read(path):
    return KeyedVectors.load_word2vec_format(path, binary=path.endswith(".bin"))


def timed(work):
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def save(source, target):
    vectors = read(source)
    # Stored lengths spare every later process a pass over the table.
    vectors.fill_norms()
    vectors.save(target, separately=["vectors"])


def export(source, target):
    KeyedVectors.load(source, mmap="r").save_word2vec_format(target, binary=target.endswith(".bin"))


def load(path):
    return {"seconds": timed(lambda: read(path))[1]}


def neighbors(path, word):
    return KeyedVectors.load(path, mmap="r").most_similar(word)


def search(path, query_file, count):
    vectors = KeyedVectors.load(path)
    queries = json.load(open(query_file, encoding="utf-8"))[: int(count)]
    vectors.most_similar(queries[0])
    found, seconds = timed(lambda: [[word for word, _ in vectors.most_similar(query)] for query in queries])
    vectors.unit_normalize_all()

    def by_matrix_product():
        for start in range(0, len(queries), 128):
            scores = vectors[queries[start : start + 128]] @ vectors.vectors.T
            numpy.argpartition(scores, -11, axis=1)

    return {"rate": len(queries) / seconds, "found": found, "matrixRate": len(queries) / timed(by_matrix_product)[1]}


def embed(path, token_file, target):
    vectors = KeyedVectors.load(path)
    # Its fastest mode: rows at unit length beforehand, and no weights.
    vectors.unit_normalize_all()
    lines = [line.split() for line in open(token_file, encoding="utf-8") if line.strip()]
    means, seconds = timed(lambda: [vectors.get_mean_vector(line, pre_normalize=False) for line in lines])
    numpy.save(target, numpy.array(means))
    return {"seconds": seconds}


def evaluate(path, analogies, *pair_files):
    vectors = read(path)
    accuracy, sections = vectors.evaluate_word_analogies(analogies, restrict_vocab=30000)
    return {
        "accuracy": accuracy,
        "answered": len(sections[-1]["correct"]) + len(sections[-1]["incorrect"]),
        "spearman": [vectors.evaluate_word_pairs(file)[1][0] for file in pair_files],
    }


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
