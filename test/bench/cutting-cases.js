// As many cases again as test/segmentation/cases.js has of each kind, model-written after the rules were settled.
// They measure how the rules carry over, so do not tune to them.

export const UNSEEN = {
  'no punctuation': [
    ['pt', 'A novela de maior audiência foi A Favorita.'],
    ['pt', 'Estudou em Coimbra De 1990 A 1995 Sem Bolsa'],
    ['pl', 'Jego ulubiona powieść to W pustyni i w puszczy.'],
  ],
  abbreviations: [
    ['pt', 'Nos termos do inc. II do art. 5º, v. Súmula 7, nego provimento.'],
    ['pt', 'O Ten. Cel. Prado e a Profa. Dra. Ana moram na Al. Santos, cj. 42.'],
    ['pt', 'Consta do proc. 1234, a fl. 56, e do Dec. 3.000.'],
    ['pt', 'A obra (c. 1500) saiu em 2 vols. na col. Brasiliana.'],
    ['pt', 'Falou o Pe. Vieira, o Cons. Acácio e o Emb. Rui Barbosa.'],
  ],
  'Polish abbreviations': [
    ['pl', 'Praga (czes. Praha, węg. Prága) leży nad Wełtawą.'],
    ['pl', 'Film w reż. Andrzeja Wajdy, muz. Wojciech Kilar, trwa 120 min. ‖Krytycy go chwalili.'],
    ['pl', 'Mszę odprawił kard. Wyszyński, a służył mu o. Maksymilian.'],
    ['pl', 'Dowodził rtm. Pilecki, a po nim st. sierż. Nowak.'],
    ['pl', 'Kupił 5 szt. ‖Zapłacił 20 tys. zł. ‖Resztę oddał adw. Malinowskiemu.'],
  ],
  'ordinals and list numbers': [
    ['pl', 'Został dowódcą 14. Pułku Ułanów.'],
    ['pl', 'Zajął 3. miejsce na 25. Festiwalu Filmowym. ‖Miał wtedy lat 19. ‖Wkrótce wyjechał.'],
    ['pt', 'Os passos são: 1. Lave o arroz; 2. Ferva a água; 3. Sirva.'],
  ],
  'wrapped text': [
    [
      'pt',
      'A companhia anunciou na semana passada que vai transferir sua sede para\nBelo Horizonte até o fim do ano.',
    ],
    ['pl', 'Wczoraj wieczorem minister spraw zagranicznych odwiedził wreszcie\nStany Zjednoczone i Kanadę.'],
    [
      'pt',
      'O relatório foi entregue ontem à tarde ao presidente da comissão, senador\nRenan Calheiros, que prometeu analisar o documento\nainda nesta semana.',
    ],
  ],
  'note marks': [
    ['pt', 'A cidade foi fundada em 1554.[12][13] ‖Cresceu com o café.[nota 2] ‖Hoje é a maior do país.'],
    ['pl', 'Zamek zbudowano w XIV w.[3] ‖Spłonął w 1655 roku.² ‖Odbudowano go później.'],
  ],
  'no space after the period': [
    ['pt', 'Gostei do hotel.‖Quartos limpos!‖Recomendo a todos.'],
    ['pl', 'Towar doszedł szybko.‖Polecam sprzedawcę.'],
  ],
  'lower case': [
    ['pt', 'cheguei tarde. ‖o ônibus atrasou de novo! ‖alguém sabe pq? ‖que raiva'],
    ['pt', 'moro na av. paulista. ‖passa aqui amanhã. ‖blz'],
    ['pl', 'spoko. ‖będę ok. 18 na ul. długiej. ‖a ty? ‖daj znać'],
  ],
  'bare domains': [
    ['pt', 'Leia em publico.pt ou em www12.senado.leg.br.', 'Leia em publico.pt ou em www12.senado.leg.br .'],
    [
      'pl',
      'Sprawdź (allegro.pl/oferta/123) i sklep.online',
      'Sprawdź ( allegro.pl/oferta/123 ) i sklep.online',
    ],
  ],
  'emoticons, hashtags and mentions': [
    ['pt', 'valeu @maria_s!! #sextou🎉🎉 ;-)', 'valeu @maria_s ! ! #sextou 🎉 🎉 ;-)'],
    ['pl', 'Dzięki:D #żużel @Ola99 👍🏽', 'Dzięki :D #żużel @Ola99 👍🏽'],
  ],
  ranges: [
    ['pt', 'A guerra (1939-1945), pp. 12-15.', 'A guerra ( 1939-1945 ) , pp. 12-15 .'],
    ['pl', 'Lata 1918-39, strony 7-9.', 'Lata 1918 - 39 , strony 7 - 9 .'],
  ],
  'inner periods and brackets': [
    ['pt', 'Em 476 d.C., caiu', 'Em 476 d.C. , caiu'],
    ['pt', 'Caro(a) aluno(s):', 'Caro ( a ) aluno ( s ) :'],
    ['pl', 'Leży 200 m n.p.m., blisko', 'Leży 200 m n.p.m . , blisko'],
    ['pl', 'Jest p.o. dyrektora', 'Jest p.o . dyrektora'],
  ],
  'broken words': [
    ['pt', 'O desenvol-\r\nvimento econô-\nmico', 'O desenvolvimento econômico'],
    ['pl', 'Rzeczpo\u00ad\nspolita i społe-\nczeństwo', 'Rzeczpospolita i społeczeństwo'],
    ['pt', 'quarta-\nfeira, o vice-\nprefeito', 'quarta-feira , o vice-prefeito'],
  ],
  ligatures: [['pl', 'Ta ﬁrma ma ﬂotę', 'Ta firma ma flotę']],
  'endings in NFD or with a soft hyphen': [
    ['pl', 'Mógłbyś, gdybyście chcieli'.normalize('NFD'), 'Mógł by ś , gdyby ście chcieli'],
    ['pl', 'Wi\u00addzia\u00adłam go', 'Widziała m go'],
  ],
  'endings without accents': [
    [
      'pl',
      'zaczalem prace, ale zapomnialas i pojechalismy z bratem',
      'zaczal em prace , ale zapomniala s i pojechali smy z bratem',
    ],
  ],
  homographs: [
    ['pt', 'O gato solta muito pelo.', 'O gato solta muito pelo .'],
    ['pt', 'Por que não deste atenção?', 'Por que não deste atenção ?'],
    ['pt', 'Liga pros amigos', 'Liga para os amigos'],
  ],
  'contractions and clitics in capitals or without accents': [
    ['pt', 'ALUGA-SE SALA NO CENTRO, JUNTO ÀS LOJAS', 'ALUGA SE SALA EM O CENTRO , JUNTO A AS LOJAS'],
    ['pt', 'voce nos disse pra vende-la as 9h', 'voce nos disse pra vende la a as 9h'],
    ['pt', 'Ministro Demite-Se Do Governo', 'Ministro Demite Se De o Governo'],
  ],
  phrases: [['pl', 'Nowy_Jork i Bielsko_Biała', 'Nowy_Jork i Bielsko_Biała']],
};
