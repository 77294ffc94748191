import { fileError, inputError } from '../../base/errors.ts';
import { type Attribute, type Slot, Tagset } from './tagset.ts';

const SECTION = /^\[(\w+)\]$/;
const OPTIONAL = /^\[(.+)\]$/;
const LAYOUT =
  'List attributes with their values under [ATTR], then classes with their attributes under [POS].';
/** The class of a word that an analyser does not know. Concraft's definitions leave it unsaid. */
export const UNKNOWN_CLASS = 'ign';

/** Reads a definition as Corpus2 (`[ATTR]`, `[POS]`) or Concraft (`[ATTR]`, `[RULE]`, with `=`) writes it. */
export function parseTagset(text: string, name: string): Tagset {
  const attributes: Attribute[] = [{ name: 'class', values: [] }];
  const slots: Slot[][] = [];
  const attributeNumbers = new Map([['class', 0]]);
  const classes = new Set<string>();
  let section = '';
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const refuse = (problem: string): never => {
      throw inputError(name, index + 1, problem);
    };
    const line = written.replace(/#.*/, '').trim();
    const [head, ...items] = line.split(/[\s=,]+/).filter(Boolean);
    if (!head) continue;
    if (SECTION.test(line)) {
      section = line.slice(1, -1).toUpperCase();
    } else if (section === 'ATTR') {
      if (items.length === 0) refuse(`the attribute "${head}" has no values. List them after it.`);
      if (attributeNumbers.has(head)) refuse(`"${head}" is defined twice. Keep one.`);
      attributeNumbers.set(head, attributes.length);
      attributes.push({ name: head, values: items });
    } else if (section === 'POS' || section === 'RULE') {
      if (classes.has(head)) refuse(`"${head}" is defined twice. Keep one.`);
      classes.add(head);
      slots.push(
        items.map((item) => {
          const wanted = item.replace(OPTIONAL, '$1');
          const attribute = attributeNumbers.get(wanted) ?? 0;
          if (attribute < 1) refuse(`there is no attribute "${wanted}". Define it under [ATTR].`);
          return { attribute, isOptional: wanted !== item };
        }),
      );
    } else if (section !== 'IGN') {
      refuse(`this is not a tagset definition. ${LAYOUT}`);
    }
  }
  if (classes.size === 0) throw fileError(name, `no classes are defined. ${LAYOUT}`);
  if (!classes.has(UNKNOWN_CLASS)) {
    classes.add(UNKNOWN_CLASS);
    slots.push([]);
  }
  attributes[0].values = [...classes];
  return new Tagset({ name, syntax: 'positional', attributes, slots });
}
