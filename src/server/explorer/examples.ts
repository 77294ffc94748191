/** Something to try on a first visit, by language. */
export const EXAMPLES: Record<string, { expression: string; text: string }> = {
  pt: { expression: 'rei - homem + mulher', text: 'As crianças gostaram dos livros que a avó lhes trouxe.' },
  pl: {
    expression: 'król - mężczyzna + kobieta',
    text: 'Dzieci polubiły książki, które przyniosła im babcia.',
  },
  en: { expression: 'king - man + woman', text: 'The children liked the books that their aunt had brought.' },
};
