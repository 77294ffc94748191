/**
 * CoNLL-U from a shorthand: a sentence a line of `form/TAG`. `do=de/ADP+o/DET` is a multiword token,
 * and a `<` before a token glues it to the last.
 */
export function treebank(shorthand) {
  return shorthand
    .trim()
    .split(/\s*\n\s*/)
    .map(sentenceRows)
    .join('');
}

function sentenceRows(line) {
  const written = line.split(' ');
  let id = 0;
  const row = (number, form, tag, misc) => `${number}\t${form}\t_\t${tag}\t_\t_\t_\t_\t_\t${misc}\n`;
  const wordRow = (word, misc) => row(++id, ...word.split(/\/(?=[A-Z]+$)/), misc);
  const rows = written.map((token, index) => {
    const misc = written[index + 1]?.startsWith('<') ? 'SpaceAfter=No' : '_';
    const [form, words] = token.replace(/^</, '').split('=');
    if (!words) return wordRow(form, misc);
    const parts = words.split('+');
    return (
      row(`${id + 1}-${id + parts.length}`, form, '_', misc) +
      parts.map((word) => wordRow(word, '_')).join('')
    );
  });
  return `${rows.join('')}\n`;
}

export const PORTUGUESE = `
  Gosto/VERB do=de/ADP+o/DET mar/NOUN <./PUNCT
  Ela/PRON fala/VERB da=de/ADP+a/DET casa/NOUN <./PUNCT
  Trata-se=Trata/VERB+se/PRON de/ADP um/DET rio/NOUN <./PUNCT
  Ele/PRON vai/AUX vendê-la=vendê/VERB+la/PRON nos=em/ADP+os/DET mercados/NOUN <./PUNCT
  Ela/PRON pensa/VERB nos=em/ADP+os/DET rios/NOUN <,/PUNCT e/CCONJ ele/PRON nos/PRON ouve/VERB <./PUNCT
  O/DET Sr./NOUN Lima/PROPN disse/VERB «/PUNCT <sim/INTJ <»/PUNCT --/PUNCT e/CCONJ saiu/VERB <.../PUNCT`;
