"""Counts and scores gensim's phrases in one pass. Prints the CPU seconds taken, without start-up."""
import sys
import time

from gensim.models.phrases import Phrases

tokens, *connectors = sys.argv[1:]
start = time.process_time()
with open(tokens, encoding="utf-8") as lines:
    Phrases(map(str.split, lines), min_count=5, connector_words=frozenset(connectors)).freeze()
print(time.process_time() - start)
