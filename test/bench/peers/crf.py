"""CRFsuite on affixes, shapes and neighbours. `train CORPUS MODEL` reads word_TAG; `tag MODEL` is a filter."""
import re
import sys
from functools import cache

import pycrfsuite

OFFSETS = (-2, -1, 0, 1, 2)


@cache
def features_of(word):
    """What a word says of itself, and to the tokens at each offset from it."""
    lower = word.lower()
    classes = ''.join('X' if c.isupper() else 'x' if c.isalpha() else '9' if c.isdigit() else c for c in word)
    shape = re.sub(r'(.)\1+', r'\1', classes)
    own = [f'w={word}', f'l={lower}', f'h={shape}']
    own += [f's{n}={lower[-n:]}' for n in range(1, 6)] + [f'p{n}={lower[:n]}' for n in range(1, 5)]
    near = lambda offset: [f'{offset}h={shape}', f'{offset}s={lower[-3:]}'] if abs(offset) == 1 else []
    return [[f'{offset}l={lower}', *near(offset)] if offset else own for offset in OFFSETS]


def items(words):
    padded = [features_of(word) for word in ['<s>', '<s>', *words, '</s>', '</s>']]
    return [a[0] + b[1] + c[2] + d[3] + e[4] for a, b, c, d, e in zip(*(padded[start:] for start in range(5)))]


def train(corpus, model):
    trainer = pycrfsuite.Trainer(params={'c1': 0.1, 'c2': 0.1, 'max_iterations': 100}, verbose=False)
    for line in open(corpus, encoding='utf-8'):
        words, tags = zip(*(token.rsplit('_', 1) for token in line.rstrip('\n').split(' ')))
        trainer.append(items(words), tags)
    trainer.train(model)


def tag(model):
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    for line in sys.stdin:
        words = line.rstrip('\n').split(' ')
        print(' '.join(f'{word}_{label}' for word, label in zip(words, tagger.tag(items(words)))))


{'train': train, 'tag': tag}[sys.argv[1]](*sys.argv[2:])
