"""wikicorpus.py DUMP PROCESSES: prints the articles of a MediaWiki dump as gensim's WikiCorpus reads them."""
import sys

from gensim.corpora import WikiCorpus

if __name__ == "__main__":
    # An empty dictionary saves it a first pass over the dump.
    corpus = WikiCorpus(sys.argv[1], processes=int(sys.argv[2]), dictionary={})
    for tokens in corpus.get_texts():
        sys.stdout.write(" ".join(tokens) + "\n")
