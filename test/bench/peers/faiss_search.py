"""faiss_search.py flat MATRIX ROWS, or graph MATRIX ROWS TRUTH RECALL: FAISS's ten nearest to some rows of a .npy."""
import json
import sys
import time

import faiss
import numpy

task, matrix, rows = sys.argv[1], numpy.load(sys.argv[2]), json.load(open(sys.argv[3]))
faiss.normalize_L2(matrix)


def timed(work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return {"seconds": time.perf_counter() - wall, "cpuSeconds": time.process_time() - cpu}, result


def neighbors(index):
    times, (_, found) = timed(lambda: index.search(matrix[rows], 11))
    return {**times, "found": [[row for row in each if row != own][:10] for own, each in zip(rows, found.tolist())]}


def flat():
    """The best of some sizes for the blocks of its matrix product, the default first."""
    index = faiss.IndexFlatIP(matrix.shape[1])
    index.add(matrix)
    runs = []
    for sizes in [(4096, 1024), (1024, 128), (512, 256)]:
        faiss.cvar.distance_compute_blas_query_bs, faiss.cvar.distance_compute_blas_database_bs = sizes
        runs.append(neighbors(index))
    return {**runs[0], **{key: min(run[key] for run in runs) for key in ["seconds", "cpuSeconds"]}}


def graph():
    """Built with its default efConstruction, and searched in a batch at the least ef that reaches a recall."""
    truth = json.load(open(sys.argv[4]))
    index = faiss.IndexHNSWFlat(matrix.shape[1], 32, faiss.METRIC_INNER_PRODUCT)
    build, _ = timed(lambda: index.add(matrix))
    ef, recall = 24, 0
    while recall < float(sys.argv[5]) and ef < len(matrix):
        index.hnsw.efSearch = ef = round(ef * 1.1)
        search = neighbors(index)
        recall = sum(len(set(a) & set(b)) for a, b in zip(search["found"], truth)) / (10 * len(truth))
    return {"build": build, "search": search, "ef": ef}


print(json.dumps({"version": faiss.__version__, **{"flat": flat, "graph": graph}[task]()}))
