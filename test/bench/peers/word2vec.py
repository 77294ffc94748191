"""Trains gensim's word2vec in its fastest mode. Prints the seconds taken, without start-up and saving."""
import sys
import time

from gensim.models import Word2Vec

method, tokens, output, dimensions, threads, seed = sys.argv[1:]
start = time.perf_counter()
model = Word2Vec(
    corpus_file=tokens,
    sg=["cbow", "skip-gram"].index(method),
    vector_size=int(dimensions),
    window=5,
    min_count=5,
    workers=int(threads),
    seed=int(seed),
)
print(time.perf_counter() - start)
model.wv.save_word2vec_format(output, binary=True)
