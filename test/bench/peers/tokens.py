"""tokens.py FILE: prints each line's tokens, in lower case, as gensim's tokeniser cuts them."""
import sys

from gensim.utils import tokenize

for line in open(sys.argv[1], encoding="utf-8"):
    sys.stdout.write(" ".join(tokenize(line, lowercase=True)) + "\n")
