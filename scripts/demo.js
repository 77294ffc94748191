// `npm start`: the whole path on the samples in corpora/, as the commands that a user would type.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function halvec(purpose, command, input) {
  console.log(`\n# ${purpose}\n$ ${input ? `echo "${input}" | ` : ''}halvec ${command}`);
  const run = spawnSync(
    process.execPath,
    ['bin/halvec.js', ...command.match(/(?<=")[^" ][^"]*(?=")|[^" ]+/g)],
    {
      input,
      encoding: 'utf8',
    },
  );
  // Progress is of no interest on so little text, unless something fails.
  process.stdout.write(run.status === 0 ? run.stdout : run.stderr);
  if (run.status !== 0) process.exit(1);
}

halvec(
  'Vectors from a sample of 8,000 words: a small dump and plain text',
  'build corpora/text -o out/sample --dim 32 --window 2',
);
halvec('Their nearest neighbours', 'neighbors out/sample janeiro tejo arroz gato três -k 4');
halvec(
  'A tagger on those vectors, from 250 model-labelled sentences',
  'train corpora/tagged/sample.txt --vectors out/sample -o out/sample.model',
);
halvec('Raw text, tagged', 'tag out/sample.model', 'A rainha comprou uma casa no porto.');
halvec(
  'Neighbours before and after training the tagger',
  'compare out/sample out/sample.model ele foi grande -k 5',
);
halvec(
  'The ready Portuguese tagger, which learned from a treebank and millions of words',
  'tag models/pt/tagger.model --to conllu',
  'Gosto do mar.',
);
halvec('The ready vectors', 'neighbors models/pt/vectors.halvec "São Paulo" "rei - homem + mulher" -k 4');
