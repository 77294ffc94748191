// The `plain` format of Corpus2 and Concraft: a token and the space before it, then its readings, indented.
import { inputError } from '../../base/errors.ts';
import { type CorpusFormat, type LineParser, type ParseContext, quoted } from './format.ts';
import { readingsOf, SentenceBuilder } from './readings.ts';

export const PLAIN_TOKEN = /^([^\t]*)\t(none|spaces?|newlines?)\s*$/;

function parser(context: ParseContext): LineParser {
  const builder = new SentenceBuilder(context);
  let token: { form: string; line: number } | undefined;
  let blankLines = 2;
  const endToken = (): void => {
    if (token) builder.token(token.form, token.line);
    token = undefined;
  };
  const end = (): void => {
    endToken();
    builder.endSentence();
  };
  return {
    line(text, line) {
      if (!text.trim()) {
        blankLines++;
        return end();
      }
      const [, form, space] = PLAIN_TOKEN.exec(text) ?? [];
      const [indent, lemma, tag, mark] = text.split('\t').map((cell) => cell.trim());
      if (space) {
        endToken();
        if (space === 'none') builder.noSpace();
        else if (blankLines > 0 && space.startsWith('newline')) builder.startParagraph();
        token = { form: form.trim(), line };
        blankLines = 0;
      } else if (token && !indent && tag) {
        builder.reading(lemma, tag, mark === 'disamb', line);
      } else {
        const wanted = 'a token, a tab and none, space or newline; under it a tab, a lemma, a tab and a tag';
        throw inputError(context.name, line, `${quoted(text)} is out of place. Write ${wanted}.`);
      }
    },
    end,
  };
}

export const plain: CorpusFormat = {
  parser,
  write({ tokens, startsParagraph }, _, previous) {
    let output = '';
    let before = previous?.tokens.at(-1);
    for (const token of tokens) {
      const space = startsParagraph && !output ? 'newline' : before?.noSpaceAfter ? 'none' : 'space';
      output += `${token.form}\t${space}\n`;
      for (const { lemma, tag, isChosen } of readingsOf(token))
        output += `\t${lemma}\t${tag}${isChosen ? '\tdisamb' : ''}\n`;
      before = token;
    }
    return `${output}\n`;
  },
};
