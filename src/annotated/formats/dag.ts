// Concraft's graph of segmentations: a reading a line, between two numbered nodes, and a paragraph a block.
import { inputError } from '../../base/errors.ts';
import { type LineParser, type ParseContext, quoted } from './format.ts';
import { SentenceBuilder } from './readings.ts';

export const DAG_ROW = /^\d+\t\d+\t[^\t]+\t[^\t]*\t[^\t]+/;
const PROBABILITY_COLUMN = 7;
/** A `disamb` mark outweighs any probability. */
const MARKED = 1000;

interface Edge {
  from: number;
  to: number;
  form: string;
  weight: number;
  rows: { lemma: string; tag: string; weight: number; marks: string[]; line: number }[];
}

/** The heaviest way from the first node to the last, if there is one. */
function bestPath(edges: Edge[]): Edge[] | undefined {
  edges.sort((a, b) => a.from - b.from);
  const best = new Map<number, { score: number; edge?: Edge }>([[edges[0].from, { score: 0 }]]);
  let last = 0;
  for (const edge of edges) {
    last = Math.max(last, edge.to);
    const score = (best.get(edge.from)?.score ?? -Infinity) + edge.weight * (edge.to - edge.from);
    if (score > (best.get(edge.to)?.score ?? -Infinity)) best.set(edge.to, { score, edge });
  }
  const path: Edge[] = [];
  for (let edge = best.get(last)?.edge; edge; edge = best.get(edge.from)?.edge) path.push(edge);
  return path.length > 0 ? path.reverse() : undefined;
}

export function dagParser(context: ParseContext): LineParser {
  const builder = new SentenceBuilder(context);
  const edges = new Map<string, Edge>();
  const end = (): void => {
    if (edges.size === 0) return;
    const all = [...edges.values()];
    const path = bestPath(all);
    if (!path) {
      const problem = 'no chain of segments crosses this paragraph. Check the numbers of its nodes.';
      throw inputError(context.name, all[0].rows[0].line, problem);
    }
    builder.startParagraph();
    for (const { form, weight, rows } of path) {
      const marks = rows.flatMap((row) => row.marks);
      if (marks.includes('nps')) builder.noSpace();
      for (const row of rows)
        builder.reading(row.lemma, row.tag, weight > 0 && row.weight === weight, row.line);
      builder.token(form, rows[0].line);
      if (marks.includes('eos')) builder.endSentence();
    }
    builder.endSentence();
    edges.clear();
  };
  return {
    line(text, line) {
      if (!text.trim()) return end();
      const cells = text.trim().split('\t');
      const [from, to] = [Number(cells[0]), Number(cells[1])];
      if (!DAG_ROW.test(text.trim()) || to <= from) {
        const wanted = 'two rising node numbers, a form, a lemma and a tag, with tabs between';
        throw inputError(context.name, line, `${quoted(text)} is not an edge of a graph. Write ${wanted}.`);
      }
      const [form, lemma, tag, ...marks] = cells.slice(2);
      const isMarked = marks.some((mark) => mark.startsWith('disamb'));
      const weight = isMarked ? MARKED : Number(cells[PROBABILITY_COLUMN]) || 0;
      const key = `${from} ${to} ${form}`;
      const edge = edges.get(key) ?? { from, to, form, weight, rows: [] };
      edges.set(key, edge);
      edge.weight = Math.max(edge.weight, weight);
      edge.rows.push({ lemma, tag, weight, marks, line });
    },
    end,
  };
}
