import { decodeHTMLStrict } from 'entities/decode';
import { DamageError } from '../../io/compression/damage.ts';
import { decodeText } from '../../io/lines.ts';
import { type Label, type LoosePiece, MAX_DEPTH, MAX_DOCUMENT_BYTES } from '../chunk.ts';
import { TOO_LARGE } from '../cut.ts';
import { declaredLanguage } from '../declared-language.ts';
import type { StoredFile } from '../stored-file.ts';
import { createXmlParser, XmlFault } from './xml.ts';

type Role = 'document' | 'text' | 'header' | 'aside' | 'paragraph' | 'word';

const ELEMENTS: Record<Role, string> = {
  document: 'cesDoc xcesDoc TEI TEI.2',
  text: 'text body',
  header: 'cesHeader xcesHeader teiHeader',
  // Annotation, editors' remarks, and the rejected half of a pair of readings.
  aside:
    'note fs lex base ctag msd disamb interp interpGrp spanGrp linkGrp standOff desc figDesc fw del rdg formula',
  paragraph:
    'p ab l lg u div div1 div2 div3 head item label sp speaker stage row caption byline dateline opener closer salute signed trailer poem',
  word: 's w tok lb br pb cb cell gap',
};
const ROLES = new Map(
  Object.entries(ELEMENTS).flatMap(([role, names]) => names.split(' ').map((name) => [name, role as Role])),
);
const SEPARATORS: Partial<Record<Role, string>> = { text: '\n', paragraph: '\n', word: ' ', aside: ' ' };

/** Old corpora use the ISO entities, which HTML also has. Those that a DTD defines stay undefined. */
const ENTITIES = new Proxy<Record<string, string>>(
  {},
  { get: (_, name: string) => [decodeHTMLStrict(`&${name};`)].find((text) => text !== `&${name};`) },
);

/** Reads XCES and TEI with inline text: a document, or a corpus of any number. */
export async function* splitXces({ name: file, bytes }: StoredFile): AsyncGenerator<LoosePiece> {
  const parser = createXmlParser();
  parser.ENTITIES = ENTITIES;
  const parts: LoosePiece[] = [];
  const open: { name: string; role: Role | undefined; children: number }[] = [];
  const within = { document: 0, text: 0, header: 0, aside: 0, paragraph: 0, word: 0 };
  let language: string | undefined;
  let label: Label = {};
  let text = '';
  let documentStart = 0;
  let isInTitle = false;
  const endDocument = (): void => {
    parts.push({
      piece: { file, format: 'document', line: parser.line, language, label },
      bytes: Buffer.from(text),
    });
    label = {};
    text = '';
    documentStart = parser.position;
  };
  const separate = (role: Role | undefined): void => {
    if (role && within.aside === 0) text += SEPARATORS[role] ?? '';
  };
  parser.on('opentag', ({ name: written, attributes }) => {
    if (open.length === MAX_DEPTH) parser.fail(`elements nest more than ${MAX_DEPTH} deep`);
    const name = written.slice(written.indexOf(':') + 1);
    const parent = open.at(-1);
    const isAlternative = parent?.name === 'choice' && parent.children++ > 0;
    const role = isAlternative ? 'aside' : ROLES.get(attributes.break === 'no' ? '' : name);
    if (!parent) language = declaredLanguage(attributes['xml:lang']);
    if (role === 'document') label = { id: attributes['xml:id'] ?? attributes.id };
    isInTitle ||= within.header > 0 && label.title === undefined && /^(h\.)?title$/.test(name);
    if (!isAlternative) separate(role);
    open.push({ name, role, children: 0 });
    if (role) within[role]++;
  });
  const addText = (content: string): void => {
    const flowing = content.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, ' ');
    if (isInTitle) label.title = (label.title ?? '') + flowing;
    if (within.text > 0 && within.header + within.aside === 0) text += flowing;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const { name, role } = open.pop() as (typeof open)[number];
    if (isInTitle && name.endsWith('title')) {
      label.title = label.title?.trim();
      isInTitle = false;
    }
    if (role) within[role]--;
    if (role !== 'aside') separate(role);
    if (role === 'document' || (open.length === 0 && /\S/.test(text))) endDocument();
  });
  function* write(piece: string | null): Generator<LoosePiece> {
    try {
      parser.write(piece);
    } catch (error) {
      if (!(error instanceof XmlFault)) throw error;
      yield* parts;
      throw new DamageError(`${file}:${error.line}: ${error.message}`);
    }
    yield* parts.splice(0);
  }
  let length = 0;
  for await (const piece of decodeText(bytes, file, 'utf-8')) {
    yield* write(piece);
    length += piece.length;
    if (length - documentStart > MAX_DOCUMENT_BYTES)
      throw new DamageError(`${file}:${parser.line}: ${TOO_LARGE}`);
  }
  yield* write(null);
}
