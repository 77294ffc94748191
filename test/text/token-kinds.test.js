import { expect, test } from 'vitest';
import { EXAMPLE_OF_KIND } from '../../src/taggers/methods/neural/stand-ins.ts';
import { kindOf, TOKEN_KINDS } from '../../src/text/token-kinds.ts';
import { createTokenizer } from '../../src/text/tokenizer.ts';

const WHOLE = {
  address: `exemplo.com.br WWW.A.PT o2.pl e-sklep.pl/a?b=1 bit.ly/3xYz joão@exemplo.pt
    https://a.org/wiki/Rio_(cidade) https://a.org/${'café'.normalize('NFD')} http://a.org/dá-se`,
  mention: '@fulano_1 @ana.silva @ana@exemplo.social',
  hashtag: '#cinema #São_Paulo #2020eleições $PETR4',
  emoticon: ":) :-((( ;D :'( :/ =) xD <3 ^^ -_- o_O 😂 ❤️ 1️⃣ 🇧🇷 👨‍💻",
};

test.each(TOKEN_KINDS)('the tokeniser and the taggers agree on each %s', (kind) => {
  const forms = [EXAMPLE_OF_KIND[kind], ...WHOLE[kind].split(/\s+/)];
  expect(forms.filter((form) => kindOf(form) !== kind)).toEqual([]);
  for (const language of ['pt', 'pl']) {
    const tokens = createTokenizer({ language })(forms.map((form) => `${form},`).join(' '));
    expect(tokens.map(({ text }) => text)).toEqual(forms.flatMap((form) => [form, ',']));
  }
});

test('tokens that another tool cut are known too', () => {
  expect(['http://t.co…', 'http:/…', '@ana:', '#vale5.'].map(kindOf)).toEqual([
    'address',
    'address',
    'mention',
    'hashtag',
  ]);
});

test('what only looks so is of no kind', () => {
  const text = 'saiu.Com m.in. 3.de 10:30 Nota:Da x<3 a=(b) (nota:) C# R$5 #1 © São_Paulo';
  const tokens = createTokenizer({ language: 'pt' })(text).filter((token) => kindOf(token.text));
  expect(tokens).toEqual([]);
});
