// Voting among taggings of one text that need not cut it alike.
import { checkSameText, layOut, type Span } from '../../../annotated/alignment.ts';
import { type Sentence, type TaggedToken, writtenTokens } from '../../../annotated/sentence.ts';
import { winnerOf } from './voting.ts';

export interface Voter {
  name: string;
  sentences: Sentence[];
}

/** A voter's written token. */
interface VotedToken extends Span {
  form: string;
  tokens: TaggedToken[];
  noSpaceAfter: boolean;
  /** The same for pieces that lie alike and stand for the same words. */
  cut: string;
  sentence: Sentence;
  opensSentence: boolean;
}

function piecesOf(voters: Voter[]): VotedToken[][] {
  const layouts = voters.map(({ sentences }) => layOut(sentences));
  return voters.map(({ name, sentences }, voter) => {
    checkSameText(layouts[0], layouts[voter], name, voters[0].name);
    let next = 0;
    return sentences.flatMap((sentence) =>
      writtenTokens(sentence).map(({ form, first, noSpaceAfter }) => {
        const { start, end, tokens } = layouts[voter].written[next++];
        const words = tokens.length > 1 ? tokens.map((word) => word.form.toLowerCase()).join('\t') : '';
        const cut = `${start}-${end}${words}`;
        return { start, end, form, tokens, noSpaceAfter, cut, sentence, opensSentence: !first };
      }),
    );
  });
}

/** Gives the voters whose format has no spacing marks those of the first that has them. */
function withSpacing(pieces: VotedToken[][]): VotedToken[][] {
  const isMarked = (own: VotedToken[]): boolean => own.some(({ noSpaceAfter }) => noSpaceAfter);
  const marked = pieces.find(isMarked);
  if (!marked) return pieces;
  const gaps = new Set(marked.filter(({ noSpaceAfter }) => !noSpaceAfter).map(({ end }) => end));
  for (const own of pieces)
    if (!isMarked(own)) for (const piece of own) piece.noSpaceAfter = !gaps.has(piece.end);
  return pieces;
}

/** The shortest stretches at whose ends all voters cut, as each voter's pieces. */
function* stretches(pieces: VotedToken[][]): Generator<VotedToken[][]> {
  const next = pieces.map(() => 0);
  const ahead = (): VotedToken[] => pieces.flatMap((own, voter) => own[next[voter]] ?? []);
  for (let coming = ahead(); coming.length > 0; coming = ahead()) {
    const firsts = [...next];
    const { start } = coming[0];
    // A token with no form is a stretch of its own, in which those who lack it have nothing.
    let end = Math.min(...coming.map((piece) => piece.end));
    const isEmpty = end === start;
    for (let reach = -1; reach < end; ) {
      reach = end;
      for (const [voter, own] of pieces.entries()) {
        if (isEmpty) next[voter] += Number(own[next[voter]]?.end === start);
        else while (own[next[voter]]?.start < end) end = Math.max(end, own[next[voter]++].end);
      }
    }
    yield pieces.map((own, voter) => own.slice(firsts[voter], next[voter]));
  }
}

/** Each token as the first voter for its winning tag has it, lemma included. */
const electTokens = (
  piece: VotedToken,
  alike: (VotedToken | undefined)[],
  weights: number[],
): TaggedToken[] =>
  piece.tokens.map((token, index) => {
    const tags = alike.map((other) => other?.tokens[index].tag);
    const { tag, lemma } = (alike[winnerOf(tags, weights)] as VotedToken).tokens[index];
    const noSpaceAfter = piece.noSpaceAfter && index === piece.tokens.length - 1;
    return { form: token.form, tag, lemma, noSpaceAfter };
  });

/** A CoNLL-U sentence keeps its other columns and comments if it came through with the same words. */
function keepLines(sentence: Sentence, source: Sentence): void {
  const shapeOf = (whole: Sentence) =>
    JSON.stringify([whole.tokens.map(({ form }) => form), whole.multiwords]);
  if (source.conllu && shapeOf(sentence) === shapeOf(source)) sentence.conllu = source.conllu;
}

/** Votes on how to cut each stretch, then on each token's tag and sentence break among those who have it. */
export function mergeTaggings(voters: Voter[], weights: number[]): Sentence[] {
  const sources = new Map<Sentence, Sentence>();
  let sentence: Sentence | undefined;
  for (const stretch of stretches(withSpacing(piecesOf(voters)))) {
    const cuts = stretch.map((own) => own.map(({ cut }) => cut).join(' '));
    const byCut = stretch.map((own) => new Map(own.map((piece) => [piece.cut, piece])));
    for (const [index, piece] of stretch[winnerOf(cuts, weights)].entries()) {
      const alike = byCut.map((own) => own.get(piece.cut));
      const edges = index === 0 ? stretch.map((own) => own[0]) : alike;
      const opens = edges.map((edge) => edge?.opensSentence);
      const { opensSentence, sentence: source } = edges[winnerOf(opens, weights)] as VotedToken;
      if (!sentence || opensSentence) {
        sentence = { tokens: [], startsParagraph: source.startsParagraph };
        sources.set(sentence, source);
      }
      const first = sentence.tokens.length;
      const last = sentence.tokens.push(...electTokens(piece, alike, weights)) - 1;
      if (last > first) {
        sentence.multiwords ??= [];
        sentence.multiwords.push({ form: piece.form, first, last });
      }
    }
  }
  for (const [merged, source] of sources) keepLines(merged, source);
  return [...sources.keys()];
}
