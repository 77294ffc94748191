"""spaCy with its efficiency configuration. `train PIPE TRAIN DEV MODEL` reads word_TAG, and `tag MODEL` is a filter.

PIPE is `tagger`, or `ner` for BIO tags.
"""
import sys
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train as run_training
from spacy.tokens import Doc, DocBin


def convert(pipe, corpus, path):
    vocab = spacy.blank('pt').vocab
    docs = []
    for line in open(corpus, encoding='utf-8'):
        words, tags = zip(*(token.rsplit('_', 1) for token in line.rstrip('\n').split(' ')))
        docs.append(Doc(vocab, list(words), **{'ents' if pipe == 'ner' else 'tags': list(tags)}))
    DocBin(docs=docs).to_disk(path)
    return str(path)


def train(pipe, corpus, dev, model):
    folder = Path(model)
    folder.mkdir()
    init_config(lang='pt', pipeline=[pipe], optimize='efficiency').to_disk(folder / 'config.cfg')
    parts = {'train': corpus, 'dev': dev}
    paths = {f'paths.{part}': convert(pipe, path, folder / f'{part}.spacy') for part, path in parts.items()}
    # It learns from gold tokens, as it is tested on them.
    gold = {f'corpora.{part}.gold_preproc': True for part in ['train', 'dev']}
    run_training(folder / 'config.cfg', folder, overrides={**paths, **gold})


def tag(model):
    nlp = spacy.load(Path(model) / 'model-best')
    entity = lambda token: f'{token.ent_iob_}-{token.ent_type_}' if token.ent_type_ else 'O'
    label = entity if 'ner' in nlp.pipe_names else lambda token: token.tag_
    for doc in nlp.pipe(Doc(nlp.vocab, line.split()) for line in sys.stdin):
        print(' '.join(f'{token.text}_{label(token)}' for token in doc))


{'train': train, 'tag': tag}[sys.argv[1]](*sys.argv[2:])
