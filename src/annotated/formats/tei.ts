import type { LineParser, ParseContext } from './format.ts';
import { SentenceBuilder } from './readings.ts';
import { xmlParser } from './xml-parser.ts';

/** `lemma:class:values`, where the lemma may be a colon or hold some. */
function splitInterpretation(text: string, tags: string[]): [lemma: string, tag: string] {
  const listed = tags.find((tag) => text.endsWith(`:${tag}`));
  const cut = listed ? text.length - listed.length - 1 : text.slice(1).search(/:[a-z]/) + 1;
  return [text.slice(0, cut), text.slice(cut + 1)];
}

/** Reads the `ann_morphosyntax.xml` of the National Corpus of Polish. */
export function teiParser(context: ParseContext): LineParser {
  const builder = new SentenceBuilder(context);
  /** The `<f>` last opened. */
  let field = '';
  let form: string | undefined;
  let [lemma, name, interpretation, choice, tokenLine] = ['', '', '', '', 0];
  let readings: { id: string; lemma: string; tag: string; line: number }[] = [];

  function endToken(): void {
    let chosen = readings.find(({ id }) => `#${id}` === choice);
    // An annotator's own reading may be spelt out and not listed.
    if (interpretation) {
      const [base, tag] = splitInterpretation(
        interpretation,
        readings.map((reading) => reading.tag),
      );
      chosen = readings.find((reading) => reading.lemma === base && reading.tag === tag);
      if (!chosen) {
        chosen = { id: '', lemma: base, tag, line: tokenLine };
        readings.push(chosen);
      }
    }
    for (const reading of readings)
      builder.reading(reading.lemma, reading.tag, reading === chosen, reading.line);
    builder.token(form, tokenLine);
  }

  return xmlParser(context.name, {
    open(element, { value, ...attributes }, line) {
      if (element === 'p') builder.startParagraph();
      else if (element === 'seg')
        [form, interpretation, choice, readings, tokenLine] = [undefined, '', '', [], line];
      else if (element === 'f') field = attributes.name;
      else if (element === 'binary' && field === 'nps' && value === 'true') builder.noSpace();
      else if (element === 'symbol' && field === 'ctag') name = value;
      else if (element === 'symbol' && field === 'msd')
        readings.push({ id: attributes['xml:id'], lemma, tag: value ? `${name}:${value}` : name, line });
      if (element === 'f' && field === 'choice') choice = attributes.fVal;
    },
    close(element, text) {
      if (element === 'string' && field === 'orth') form = text;
      else if (element === 'string' && field === 'base') lemma = text;
      else if (element === 'string' && field === 'interpretation') interpretation = text;
      else if (element === 'seg') endToken();
      else if (element === 's' || element === 'body') builder.endSentence();
    },
  });
}
