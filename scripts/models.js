// `npm run models`: remakes the files of models/pt from the data in HALVEC_DATA. No byte depends on the threads.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Together they keep the package under 15 MB. */
const TAGGER_WORDS = 50_000;
const VECTOR_WORDS = 28_000;

if (!process.env.HALVEC_DATA) {
  console.error('Set HALVEC_DATA to the folder of real data. docs/benchmarks.md says what it holds.');
  process.exit(2);
}
const [text, treebank, dictionary] = [
  'text/pt',
  'tagged/ud/pt_bosque-ud-train.conllu',
  'lexicon/morphobr.dict',
].map((path) => resolve(process.env.HALVEC_DATA, path));

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
mkdirSync('out/models', { recursive: true });
const [grammar, meaning, teacher, student] = ['grammar', 'meaning', 'teacher.model', 'student.model'].map(
  (name) => join('out/models', name),
);

function halvec(...args) {
  console.log(`\n$ halvec ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, ['bin/halvec.js', ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

halvec('build', text, '--lang', 'pt', '--preset', 'semantic', '--phrases', '-o', meaning);
halvec('export', meaning, '--top', VECTOR_WORDS, '--quantize', '-o', 'models/pt/vectors.halvec');

halvec('build', text, '--lang', 'pt', '-o', grammar);
// News hardly ever says tu, or starts with a verb in the first person.
const corpora = [treebank, 'corpora/tagged/everyday.conllu'];
const training = ['train', ...corpora, '--column', 'feats', '--vectors', grammar, '--text', text];
// Only the teacher has the dictionary, so the package holds no copy of it.
halvec(...training, '--preset', 'accurate', '--lexicon', dictionary, '-o', teacher);
halvec(...training, '--teacher', teacher, '-o', student);
halvec('shrink', student, '--max-words', TAGGER_WORDS, '-o', 'models/pt/tagger.model');
