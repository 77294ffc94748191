"""hnsw.py KEYED_VECTORS QUERIES TRUTH RECALL: hnswlib's rate at the least ef that reaches a recall."""
import json
import sys
import time

import hnswlib
from gensim.models import KeyedVectors

vectors = KeyedVectors.load(sys.argv[1])
queries, truth = (json.load(open(path, encoding="utf-8")) for path in sys.argv[2:4])

start = time.perf_counter()
index = hnswlib.Index("cosine", vectors.vector_size)
index.init_index(len(vectors), M=32, ef_construction=128)
index.set_num_threads(1)
index.add_items(vectors.vectors)
seconds = time.perf_counter() - start


def neighbors(word):
    own = vectors.key_to_index[word]
    rows, _ = index.knn_query(vectors.vectors[own], k=11)
    return [vectors.index_to_key[row] for row in rows[0].tolist() if row != own][:10]


ef, recall = 16, 0
while recall < float(sys.argv[4]) and ef < len(vectors):
    ef = round(ef * 1.05)
    index.set_ef(ef)
    start = time.perf_counter()
    found = [neighbors(word) for word in queries]
    rate = len(queries) / (time.perf_counter() - start)
    recall = sum(len(set(a) & set(b)) for a, b in zip(found, truth)) / (10 * len(truth))
print(json.dumps({"seconds": seconds, "ef": ef, "recall": recall, "rate": rate}))
