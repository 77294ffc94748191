// Text as people write it, and how models of Bosque and NKJP should cut it. All of it is model-written.
// A case of sentences is a text with ‖ at each cut. A case of tokens is a text and the words that the tagger sees.

export const SENTENCES = {
  'no punctuation': [
    ['pt', 'O livro mais vendido é O Cortiço.'],
    ['pt', 'Fica a 5 Km do centro.'],
    ['pt', 'Polícia Prende Suspeito De Fraude Em Banco'],
  ],
  abbreviations: [
    ['pt', 'Recorreu às fls. 23 da Lei n. 8.666.'],
    ['pt', 'Votaram o Min. Gilmar, o Des. Paulo e a Rel. Rosa Lima.'],
    ['pt', 'Mora no ap. 12 do Jd. Paulista. ‖Há outros, p. ex. Moema.'],
    ['pt', 'Sancho (r. 1230-1250) é citado em mar. 1990 e set. 2001.'],
    ['pt', 'Esperou 10 min. ‖Depois viu o mar. ‖Lisboa ficou longe.'],
  ],
  'Polish abbreviations': [
    ['pl', 'Paryż (fr. Paris) leży nad Sekwaną.'],
    ['pl', 'Przyszli ppłk. Nowak, mec. Kowalska i lek. Jan Wolny.'],
    ['pl', 'Sonatę op. 23 wydało wyd. Znak, zob. odc. 5.'],
    ['pl', 'Kościół pw. Świętej Anny ma nazwę z gr. Logos i wł. Roma.'],
    ['pl', 'W 1920 r. Kowalski wyjechał. ‖Zmarł w 1939 r. ‖Potem był chaos.'],
  ],
  'ordinals and list numbers': [
    ['pl', 'Służył w 2. Dywizji Pancernej.'],
    ['pl', 'Było ich 12. ‖Każdy pamiętał lata 70. XX wieku.'],
    ['pt', 'Faça assim: 1. Abra a caixa. ‖2. Tire o cabo.'],
  ],
  'wrapped text': [
    ['pt', 'O deputado afirmou ontem, durante a sessão, que o governo visitou\nMinas Gerais sem aviso.'],
    ['pt', 'Governo anuncia novas medidas para conter a inflação no país\n‖O ministro falou.'],
    ['pt', 'Governo anuncia novas medidas para conter a inflação no país\n‖Bolsa cai\n‖Dólar sobe'],
  ],
  'note marks': [
    ['pt', 'O rio é longo.[1] ‖Nasce na serra.[2] ‖Desagua no mar.'],
    ['pl', 'Rzeka jest długa.[1][2] ‖Płynie na północ.¹ ‖Wpada do morza.'],
  ],
  'no space after the period': [
    ['pt', 'Ele saiu.‖A porta fechou.'],
    ['pl', 'Wyszedł.‖W domu było cicho.'],
  ],
  'lower case': [
    ['pt', 'hoje fui ao mercado. ‖comprei pão. ‖depois voltei! ‖vc vem? ‖sim'],
    ['pt', 'falo com vc. ‖amanhã vou ao dr. silva'],
    ['pl', 'bylem w sklepie. ‖kupilem chleb.'],
  ],
};

export const TOKENS = {
  'bare domains': [
    ['pt', 'Visite exemplo.com.br hoje.', 'Visite exemplo.com.br hoje .'],
    ['pl', 'Wejdź na onet.pl', 'Wejdź na onet.pl'],
  ],
  'emoticons, hashtags and mentions': [
    ['pt', 'Adorei :) #cinema @fulano_1 😂', 'Adorei :) #cinema @fulano_1 😂'],
    ['pl', 'Super;) (#kino, @jan_1)', 'Super ;) ( #kino , @jan_1 )'],
  ],
  ranges: [
    ['pt', 'De 1230-1250 reinou.', 'De 1230-1250 reinou .'],
    ['pl', 'Panował (1230-1250).', 'Panował ( 1230 - 1250 ) .'],
  ],
  'inner periods and brackets': [
    ['pt', 'Em 44 a.C. morreu', 'Em 44 a.C. morreu'],
    ['pt', 'professor(a)', 'professor ( a )'],
    ['pl', 'w 44 p.n.e. zginął', 'w 44 p.n.e . zginął'],
    ['pl', 'Alfa sp. z o.o. działa', 'Alfa sp . z o.o . działa'],
  ],
  'broken words': [
    ['pt', 'várias medi-\ndas', 'várias medidas'],
    ['pt', 'várias medi\u00ad\ndas', 'várias medidas'],
    ['pt', 'um guarda-\nsol', 'um guarda-sol'],
  ],
  ligatures: [['pt', 'O ﬁlme', 'O filme']],
  'endings in NFD or with a soft hyphen': [
    ['pl', 'Czytaliśmy'.normalize('NFD'), 'Czytali śmy'],
    ['pl', 'Czyta\u00adliś\u00admy', 'Czytali śmy'],
  ],
  'endings without accents': [
    ['pl', 'bylem w sklepie. kupilem chleb.', 'byl em w sklepie . kupil em chleb .'],
  ],
  homographs: [
    ['pt', 'o pelo do cão', 'o pelo de o cão'],
    ['pt', 'Tu deste o livro.', 'Tu deste o livro .'],
    ['pt', 'Vou pro mar', 'Vou para o mar'],
  ],
  'contractions and clitics in capitals or without accents': [
    ['pt', 'ELA NOS VIU E FOI À PRAIA', 'ELA NOS VIU E FOI A A PRAIA'],
    ['pt', 'nos vamos as 10h compra-lo', 'nos vamos a as 10h compra lo'],
    ['pt', 'Vende-Se Casa', 'Vende Se Casa'],
  ],
  phrases: [['pt', 'em São_Paulo hoje', 'em São_Paulo hoje']],
};

const visible = (form) => form.replaceAll('\u00ad', '').normalize('NFKC');

/** What a case should give, and what `cut(text)` makes of it. */
export function outcomeOf([, marked, words], cut) {
  const text = marked.replaceAll('‖', '');
  const sentences = cut(text);
  if (words)
    return [words, sentences.flatMap(({ tokens }) => tokens.map(({ form }) => visible(form))).join(' ')];
  const starts = sentences.map(({ tokens }) => tokens[0].start);
  return [marked, starts.map((start, index) => text.slice(start, starts[index + 1])).join('‖')];
}
