"""Trains gensim's CBOW in its fastest mode. Prints the seconds taken, without start-up and saving."""
import sys
import time

from gensim.models import Word2Vec

tokens, output, threads = sys.argv[1:]
start = time.perf_counter()
model = Word2Vec(corpus_file=tokens, vector_size=100, window=5, min_count=5, workers=int(threads))
print(time.perf_counter() - start)
model.wv.save_word2vec_format(output, binary=True)
