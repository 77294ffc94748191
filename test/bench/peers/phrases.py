"""Counts and scores gensim's phrases in one pass. Prints the seconds taken, without start-up."""
import sys
import time

from gensim.models.phrases import Phrases

tokens, *connectors = sys.argv[1:]
start = time.perf_counter()
with open(tokens, encoding="utf-8") as lines:
    Phrases(map(str.split, lines), min_count=5, connector_words=frozenset(connectors)).freeze()
print(time.perf_counter() - start)
