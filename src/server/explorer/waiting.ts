// What is shown while the server is slow, and once it has failed.
import { type Child, html } from './dom.ts';
import { button, headline, note, notice, type Scene, type View } from './view.ts';

/** Until a view comes, the former one stands under the new title, so that wait is the shorter. */
const PATIENCE_MILLISECONDS = { view: 2000, part: 10_000 };
const NO_ANSWER = 'The server has not answered yet. It may be busy, or stopped.';

export const trouble = (message: string, retry: () => void): HTMLElement =>
  notice(message, button('Try again', retry));

export const failureView = ({ message }: Error, retry: () => void): View => ({
  summary: message,
  parts: [headline('That did not work'), trouble(message, retry)],
});

export const waitingView = (retry: () => void): View => ({
  summary: NO_ANSWER,
  parts: [headline('Waiting for the server'), trouble(NO_ANSWER, retry)],
});

/** Says when an answer is overdue, and goes on waiting: a busy server cannot be told from a frozen one. */
export function whenOverdue<Answer>(
  kind: 'view' | 'part',
  answer: Promise<Answer>,
  tell: () => void,
): Promise<Answer> {
  const timer = setTimeout(tell, PATIENCE_MILLISECONDS[kind]);
  return answer.finally(() => clearTimeout(timer));
}

/** A part of a view that fills in when its answer comes. */
export function later({ retry }: Scene, doing: string, parts: Promise<Child[]>): HTMLElement {
  const place = html('div', {}, note(doing));
  whenOverdue('part', parts, () => place.replaceChildren(trouble(`${doing} ${NO_ANSWER}`, retry))).then(
    (children) => place.replaceChildren(...children.flatMap((child) => child || [])),
    ({ message }) => place.replaceChildren(trouble(message, retry)),
  );
  return place;
}
