import { SaxesParser } from 'saxes';
import { HalvecError } from '../../base/errors.ts';

/** A fault of XML syntax. `line` counts from 1 in what the parser was given. */
export class XmlFault extends HalvecError {
  constructor(
    problem: string,
    readonly line: number,
  ) {
    super(
      `the XML is malformed (${problem.replace(/\.$/, '')}). Mend the file, or go on with \`skipErrors\`.`,
    );
  }
}

/** Throws an XmlFault at the first fault. It never reads a DTD, so it fetches and expands nothing from one. */
export function createXmlParser(): SaxesParser {
  const parser = new SaxesParser({ position: false });
  parser.on('error', ({ message }) => {
    throw new XmlFault(message, parser.line);
  });
  return parser;
}
