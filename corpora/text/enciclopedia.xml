<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="pt">
  <siteinfo>
    <sitename>Amostra do halvec</sitename>
    <dbname>amostra</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">Ficheiro</namespace>
      <namespace key="10" case="first-letter">Predefinição</namespace>
      <namespace key="14" case="first-letter">Categoria</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Lisboa</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1478" xml:space="preserve">{{Info/Cidade
| nome = Lisboa
| país = [[Portugal]]
| rio = [[Rio Tejo|Tejo]]
}}
'''Lisboa''' é a capital e a maior cidade de [[Portugal]]. Fica na margem direita do [[Rio Tejo|rio Tejo]], perto da foz, e tem cerca de {{formatnum:550000}} habitantes. A cidade cresceu sobre colinas, entre o castelo e o rio, e as suas ruas estreitas descem até a água.

== História ==
Os romanos chamavam a cidade de {{lang|la|''Olisipo''}}. Os mouros chegaram no {{séc|VIII}} e ficaram mais de quatro séculos. Em outubro de 1147, o rei [[Afonso Henriques]] conquistou a cidade, depois de um cerco de quase quatro meses. No {{séc|XIII}}, a corte deixou [[Coimbra]] e passou a viver em Lisboa.

[[Ficheiro:Torre de Belém.jpg|miniatura|A torre de Belém, junto ao [[Rio Tejo|Tejo]].]]
Vasco da Gama partiu de Lisboa em julho de 1497 e chegou à Índia em maio de 1498. Pedro Álvares Cabral partiu de Lisboa em março de 1500 e chegou ao [[Brasil]] em abril do mesmo ano. Em novembro de 1755, um terremoto destruiu grande parte da cidade.&lt;ref&gt;O abalo foi seguido de um maremoto e de vários incêndios.&lt;/ref&gt; O centro foi construído de novo, com ruas largas e praças abertas para o rio.

== Clima ==
O verão é quente e seco, e o inverno é ameno e chuvoso. Os meses mais quentes são julho e agosto, e os meses mais frios são janeiro e fevereiro. Em junho, nas festas de Santo Antônio, o povo sai à rua para comer sardinha com pão e beber vinho.

[[Categoria:Cidades de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Porto</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="970" xml:space="preserve">O '''Porto''' é a maior cidade do norte de [[Portugal]]. Fica na margem direita do [[Rio Douro|rio Douro]], perto da foz, e tem cerca de {{formatnum:230000}} habitantes. Seis pontes ligam a cidade à margem esquerda, onde o vinho do Douro envelhece em grandes armazéns.

== História ==
A catedral começou a ser construída no {{séc|XII}}. Foi nela que o rei [[João I de Portugal|João I]] casou com a rainha [[Filipa de Lencastre]], em fevereiro de 1387. O seu filho Henrique nasceu na cidade em março de 1394. No {{séc|XVIII}}, o comércio do vinho com a Inglaterra trouxe riqueza, e os mercadores mandaram construir igrejas e palácios de granito.

== Clima e festas ==
O inverno é fresco e chuvoso, e o verão é mais ameno do que em [[Lisboa]]. Chove muito em novembro e em dezembro, e chove pouco em julho. A maior festa do ano é a de São João, em junho, quando o povo enche as ruas e as margens do rio até de manhã.

[[Categoria:Cidades de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Coimbra</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="835" xml:space="preserve">'''Coimbra''' é uma cidade do centro de [[Portugal]], entre [[Lisboa]] e o [[Porto]]. Fica nas margens do [[Rio Mondego|rio Mondego]] e tem cerca de {{formatnum:140000}} habitantes. Foi a capital do reino no {{séc|XII}}, e vários reis nasceram na cidade.

A universidade, a mais antiga do país, foi fundada em Lisboa pelo rei [[Dinis de Portugal|Dinis]], em março de 1290. Mudou várias vezes de cidade e ficou em Coimbra a partir de 1537. A sua biblioteca foi construída no {{séc|XVIII}}. Os estudantes chegam em setembro, fazem a sua grande festa em maio e voltam para casa em julho.

Na margem direita fica a igreja de Santa Cruz, onde está sepultado o rei [[Afonso Henriques]]. Na margem esquerda fica o mosteiro de Santa Clara, onde está sepultada a rainha [[Isabel de Aragão|Isabel]].

[[Categoria:Cidades de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Braga</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="635" xml:space="preserve">'''Braga''' é uma cidade do norte de [[Portugal]], a cerca de {{fmtn|50|quilômetros}} do [[Porto]]. Foi fundada pelos romanos há mais de dois mil anos e tem hoje cerca de {{formatnum:190000}} habitantes. A sua catedral é a mais antiga do país, e a cidade é conhecida pelas suas igrejas e pelas procissões da Páscoa.

A leste da cidade fica o santuário do Bom Jesus, com uma longa escadaria que sobe o monte. O inverno é frio e chuvoso, e os campos da região, sempre verdes, produzem milho, feijão e vinho. Quem visita Braga em junho encontra as ruas enfeitadas para a festa de São João.

[[Categoria:Cidades de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Évora</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>5</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="623" xml:space="preserve">'''Évora''' é uma cidade do sul de [[Portugal]], a leste de [[Lisboa]], com cerca de {{formatnum:50000}} habitantes. Fica numa planície entre o [[Rio Tejo|Tejo]] e o [[Rio Guadiana|Guadiana]], e é conhecida pelas suas casas brancas e pelo templo que os romanos deixaram.

A cidade foi tomada aos mouros no {{séc|XII}}. A corte viveu muitas vezes em Évora no {{séc|XV}}, e a universidade foi fundada no {{séc|XVI}}. O verão é muito quente e seco, e o inverno é frio. Os campos da região produzem trigo, azeite e vinho, e com o leite das ovelhas se faz um queijo pequeno e duro.

[[Categoria:Cidades de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Salvador</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>6</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="666" xml:space="preserve">'''Salvador''' é a capital da Bahia e uma das maiores cidades do [[Brasil]]. Fica na entrada da baía de Todos os Santos e tem mais de dois milhões de habitantes. Foi fundada pelos portugueses em março de 1549 e foi a capital da colônia até o {{séc|XVIII}}.

A cidade divide-se em duas partes, a alta e a baixa, ligadas por um elevador construído no {{séc|XIX}}. É conhecida pelas suas igrejas, pelas suas praias e pela sua cozinha, que leva peixe, feijão e azeite de dendê. O clima é quente e úmido. Chove muito em abril e em maio, e chove pouco em janeiro. Em fevereiro, o povo leva flores ao mar na festa de Iemanjá.

[[Categoria:Cidades do Brasil]]</text>
    </revision>
  </page>
  <page>
    <title>Recife</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>7</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="580" xml:space="preserve">'''Recife''' é a capital de Pernambuco, no nordeste do [[Brasil]]. Fica junto ao mar, na foz do rio Capibaribe, e tem cerca de um milhão e meio de habitantes. A cidade cresceu sobre ilhas e é conhecida pelas suas pontes.

O porto enriqueceu com o comércio do açúcar no {{séc|XVI}}. Os holandeses chegaram em fevereiro de 1630 e partiram em janeiro de 1654; nesse tempo, mandaram construir canais, jardins e palácios. O clima é quente e úmido, como em [[Salvador]]. Chove muito em junho e em julho, e chove pouco em outubro e em novembro.

[[Categoria:Cidades do Brasil]]</text>
    </revision>
  </page>
  <page>
    <title>Manaus</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>8</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="583" xml:space="preserve">'''Manaus''' é a maior cidade do norte do [[Brasil]]. Fica na margem esquerda do rio Negro, no meio da floresta, e tem mais de dois milhões de habitantes. Nasceu em volta de um forte construído pelos portugueses no {{séc|XVII}}.

A cidade enriqueceu com o comércio da borracha no {{séc|XIX}}, e o seu teatro abriu as portas em dezembro de 1896. O clima é quente e úmido. Chove muito em março e em abril, e chove pouco em agosto e em setembro. Os barcos que sobem e descem o [[Rio Amazonas|Amazonas]] trazem ao mercado peixe, farinha e fruta.

[[Categoria:Cidades do Brasil]]</text>
    </revision>
  </page>
  <page>
    <title>Rio Tejo</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>9</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="887" xml:space="preserve">{{Info/Rio|nome=Tejo|comprimento={{fmtn|1007|km}}|foz=[[Oceano Atlântico]]}}
O '''Tejo''' ({{lang-es|''Tajo''}}) é o rio mais longo da Península Ibérica. Nasce na [[Espanha]], na serra de Albarracín, corre para oeste e deságua no oceano Atlântico, em [[Lisboa]], depois de um percurso de cerca de mil quilômetros.

O rio passa por Toledo, entra em [[Portugal]] e atravessa uma larga planície. No inverno, as águas do Tejo sobem e cobrem os campos; no verão, descem e deixam bancos de areia. Nas suas margens os agricultores cultivam arroz, milho e tomate, e criam cavalos e touros. Duas grandes pontes atravessam o Tejo em Lisboa: a primeira abriu em agosto de 1966, e a segunda em março de 1998.

{| class="wikitable"
|+ Afluentes em Portugal
! Rio !! Margem
|-
| [[Rio Zêzere|Zêzere]] || direita
|-
| [[Rio Sorraia|Sorraia]] || esquerda
|}

[[Categoria:Rios de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Tejo</title>
    <ns>0</ns>
    <id>10</id>
    <redirect title="Rio Tejo" />
    <revision>
      <id>10</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="30" xml:space="preserve">#REDIRECIONAMENTO [[Rio Tejo]]</text>
    </revision>
  </page>
  <page>
    <title>Rio Douro</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>11</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="661" xml:space="preserve">O '''Douro''' ({{lang-es|''Duero''}}) é o maior rio do norte de [[Portugal]]. Nasce na [[Espanha]], na serra de Urbión, corre para oeste e deságua no oceano Atlântico, no [[Porto]], depois de um percurso de quase novecentos quilômetros.

Durante mais de cem quilômetros, o Douro marca a fronteira entre Portugal e a Espanha. O vale é fundo e estreito, e nas suas encostas os agricultores cultivam a vinha e a oliveira. As uvas são colhidas em setembro, e as azeitonas em novembro. Até o {{séc|XX}}, o vinho descia o Douro em barcos de madeira; hoje as barragens acalmaram as águas do Douro, e os barcos levam turistas.

[[Categoria:Rios de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Rio Mondego</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>12</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="609" xml:space="preserve">O '''Mondego''' é o maior dos rios que correm apenas em [[Portugal]]. Nasce na serra da Estrela, passa por [[Coimbra]] e deságua no oceano Atlântico, na Figueira da Foz, depois de um percurso de mais de duzentos quilômetros.

Na serra, o vale do Mondego é estreito, e os pastores criam ovelhas e cabras. Na planície, o vale é largo, e os agricultores cultivam arroz e milho. Durante séculos, as águas do Mondego entraram nas ruas de Coimbra no inverno, e no verão quase desapareciam na areia. Muitos poetas que estudaram em Coimbra cantaram o Mondego nos seus versos.

[[Categoria:Rios de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Rio Guadiana</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>13</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="526" xml:space="preserve">O '''Guadiana''' é o maior rio do sul de [[Portugal]]. Nasce na [[Espanha]], corre para oeste, vira para sul e deságua no oceano Atlântico, depois de um percurso de cerca de oitocentos quilômetros. Perto da foz, o Guadiana marca a fronteira entre os dois países.

O rio passa por Mérida e por Mértola e atravessa uma região quente e seca. As águas do Guadiana enchem a barragem de Alqueva e regam os campos a leste de [[Évora]]. No vale do Guadiana vivem a águia, a raposa e o lince.

[[Categoria:Rios de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Rio Minho</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>14</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="585" xml:space="preserve">O '''Minho''' é um rio do noroeste da Península Ibérica. Nasce na [[Espanha]], na serra de Meira, corre para sul e para oeste e deságua no oceano Atlântico, depois de um percurso de mais de trezentos quilômetros. Perto da foz, o Minho marca a fronteira entre [[Portugal]] e a Espanha.

O vale do Minho é verde e úmido, e nas suas margens os agricultores cultivam milho e fazem vinho branco. No fim do inverno, a lampreia deixa o mar e sobe o Minho, onde os pescadores a esperam. Várias pontes atravessam o Minho, à vista de antigas fortalezas.

[[Categoria:Rios de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Rio Amazonas</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>15</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="677" xml:space="preserve">O '''Amazonas''' é o rio com mais água do mundo. Nasce no Peru, na cordilheira dos Andes, corre para leste e deságua no oceano Atlântico, no norte do [[Brasil]], depois de um percurso de mais de seis mil quilômetros.&lt;!-- o comprimento exato depende da nascente escolhida --&gt;

Perto de [[Manaus]], as águas escuras do Negro encontram as águas barrentas do Solimões, e os dois rios correm lado a lado sem se misturar. Todos os anos, as águas do Amazonas sobem e cobrem a floresta. A cheia começa em novembro e termina em junho. Nas margens do Amazonas, as famílias vivem em casas de madeira, cultivam mandioca e feijão e viajam de barco.

[[Categoria:Rios do Brasil]]</text>
    </revision>
  </page>
  <page>
    <title>Afonso Henriques</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>16</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="766" xml:space="preserve">{{Info/Nobre|nome=Afonso I|título=Rei de Portugal}}
'''Afonso Henriques''' foi o primeiro rei de [[Portugal]]. Era filho do conde Henrique e de Teresa, filha do rei de Leão. O pai morreu quando ele era criança, e a mãe governou o condado durante dezesseis anos.

Em junho de 1128, Afonso venceu as tropas da mãe perto de Guimarães, com o apoio do arcebispo de [[Braga]]. Em julho de 1139, venceu os mouros em Ourique e passou a usar o título de rei. Conquistou Santarém em março de 1147 e [[Lisboa]] em outubro, levando a fronteira do [[Rio Mondego|Mondego]] até o [[Rio Tejo|Tejo]]. Casou com a rainha Mafalda e reinou mais de quarenta anos. Morreu em [[Coimbra]], em dezembro de 1185, e deixou o reino ao seu filho Sancho.

[[Categoria:Reis de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Dinis de Portugal</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>17</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="602" xml:space="preserve">'''Dinis''' foi o sexto rei de [[Portugal]]. Era filho do rei Afonso III e da rainha Beatriz, e nasceu em outubro de 1261. Subiu ao trono em fevereiro de 1279, depois da morte do pai, e casou com a rainha [[Isabel de Aragão|Isabel]], de quem teve um filho e uma filha.

O rei protegeu os agricultores, criou feiras e mandou construir castelos na fronteira. Em setembro de 1297, assinou com Castela o tratado que fixou os limites do reino. Foi também poeta, e escreveu mais de cem cantigas. Morreu em Santarém, em janeiro de 1325, e deixou o reino ao seu filho Afonso.

[[Categoria:Reis de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Isabel de Aragão</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>18</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="639" xml:space="preserve">'''Isabel''' foi rainha de [[Portugal]]. Era filha do rei Pedro III de Aragão e da rainha Constança, e casou muito nova com o rei [[Dinis de Portugal|Dinis]]. Quando o filho se revoltou contra o pai, a rainha colocou-se entre os dois exércitos e conseguiu a paz.

A rainha protegeu os pobres e mandou construir hospitais. Conta a lenda que, numa manhã de janeiro, ela levava pão escondido no manto. O rei perguntou o que era, e a rainha respondeu que eram rosas; quando abriu o manto, o pão tinha virado flores. Depois da morte do marido, viveu em [[Coimbra]]. Morreu em Estremoz, em julho de 1336.

[[Categoria:Rainhas de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>João I de Portugal</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>19</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="549" xml:space="preserve">'''João I''' foi o primeiro rei da dinastia de Avis. Era filho do rei Pedro I e nasceu em [[Lisboa]], em abril de 1357. Subiu ao trono em abril de 1385, escolhido pelas cortes reunidas em [[Coimbra]], e em agosto venceu o rei de Castela em Aljubarrota.

Em memória da vitória, o rei mandou construir o mosteiro da Batalha. Casou com a rainha [[Filipa de Lencastre|Filipa]], conquistou Ceuta em agosto de 1415 e reinou quarenta e oito anos. Morreu em Lisboa, em agosto de 1433, e deixou o reino ao seu filho Duarte.

[[Categoria:Reis de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Filipa de Lencastre</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>20</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="559" xml:space="preserve">'''Filipa''' foi rainha de [[Portugal]]. Era filha do duque de Lencastre e nasceu na Inglaterra, em março de 1360. Casou com o rei [[João I de Portugal|João I]], e o casamento selou a aliança entre os dois reinos.

A rainha teve oito filhos e cuidou da sua educação. Foi mãe do rei Duarte e do infante Henrique, e a sua filha Isabel casou com o duque da Borgonha. Morreu de peste em julho de 1415, poucos dias antes de o marido partir para Ceuta. O rei e a rainha estão sepultados lado a lado no mosteiro da Batalha.

[[Categoria:Rainhas de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Manuel I de Portugal</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>21</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="567" xml:space="preserve">'''Manuel I''' foi rei de [[Portugal]] no tempo das grandes viagens. Nasceu em maio de 1469 e subiu ao trono em outubro de 1495, depois da morte do primo. Casou três vezes: com a rainha Isabel, com a rainha Maria e com a rainha Leonor.

No seu reinado, os portugueses chegaram à Índia e ao [[Brasil]], e o reino enriqueceu com o comércio da pimenta. O rei mandou construir o mosteiro dos Jerônimos e a torre de Belém, na margem do [[Rio Tejo|Tejo]]. Morreu em [[Lisboa]], em dezembro de 1521, e deixou o reino ao seu filho João.

[[Categoria:Reis de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Maria I de Portugal</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>22</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="595" xml:space="preserve">'''Maria I''' foi a primeira rainha a governar [[Portugal]] em nome próprio. Era filha do rei José e da rainha Mariana Vitória, e nasceu em [[Lisboa]], em dezembro de 1734. Subiu ao trono em fevereiro de 1777, depois da morte do pai, e mandou construir a basílica da Estrela.

Quando a rainha adoeceu, o seu filho João passou a governar o reino. A corte partiu de Lisboa em novembro de 1807, para fugir do exército francês, e chegou a [[Salvador]] em janeiro de 1808. A rainha viveu oito anos no [[Brasil]] e morreu no Rio de Janeiro, em março de 1816.

[[Categoria:Rainhas de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Maria II de Portugal</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>23</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="492" xml:space="preserve">'''Maria II''' foi rainha de [[Portugal]] no {{séc|XIX}}. Era filha do primeiro imperador do [[Brasil]] e nasceu no Rio de Janeiro, em abril de 1819. Tinha sete anos quando o pai lhe passou a coroa, mas só começou a governar depois de uma guerra entre o pai e o tio.

A rainha casou com o príncipe Fernando, que mandou construir o palácio da Pena, e foi mãe de dois reis. Morreu em [[Lisboa]], em novembro de 1853, e deixou o reino ao seu filho Pedro.

[[Categoria:Rainhas de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Lobo</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>24</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="477" xml:space="preserve">O '''lobo''' (''Canis lupus'') é um animal selvagem da mesma família do cão. Em [[Portugal]], vive nas serras do norte, em pequenos grupos formados pelo pai, pela mãe e pelos filhotes. O lobo caça de noite e come javalis e veados; quando a caça falta, ataca as ovelhas e as cabras.

Os filhotes nascem na primavera, em abril ou em maio, e começam a caçar no outono. Durante séculos, os pastores perseguiram o lobo, que hoje é protegido por lei.

[[Categoria:Animais]]</text>
    </revision>
  </page>
  <page>
    <title>Raposa</title>
    <ns>0</ns>
    <id>25</id>
    <revision>
      <id>25</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="446" xml:space="preserve">A '''raposa''' (''Vulpes vulpes'') é um animal selvagem, menor do que o [[lobo]], de pelo ruivo e cauda longa. Vive nas florestas, nos campos e até nas cidades. A raposa caça de noite e come coelhos, ratos e fruta; quando pode, entra nas aldeias e ataca as galinhas.

Os filhotes nascem na primavera, em março ou em abril, e deixam a toca no verão. Nas histórias populares, a raposa é esperta e engana sempre o lobo.

[[Categoria:Animais]]</text>
    </revision>
  </page>
  <page>
    <title>Lince</title>
    <ns>0</ns>
    <id>26</id>
    <revision>
      <id>26</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="443" xml:space="preserve">O '''lince''' (''Lynx pardinus'') é um animal selvagem da mesma família do gato, de pelo manchado e cauda curta. Vive no sul da [[Espanha]] e no sul de [[Portugal]]. O lince caça sozinho, ao fim da tarde, e come sobretudo coelhos.

Os filhotes nascem na primavera e ficam com a mãe até o inverno. O lince quase desapareceu no {{séc|XX}}, mas hoje é protegido por lei e voltou ao vale do [[Rio Guadiana|Guadiana]].

[[Categoria:Animais]]</text>
    </revision>
  </page>
  <page>
    <title>Onça</title>
    <ns>0</ns>
    <id>27</id>
    <revision>
      <id>27</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="482" xml:space="preserve">A '''onça''' (''Panthera onca'') é o maior felino da América. No [[Brasil]], vive nas florestas e nos pântanos, quase sempre perto da água. Ao contrário do gato, a onça gosta de nadar e atravessa rios largos. Caça sozinha e come capivaras, jacarés e peixe; quando a caça falta, ataca as vacas e os cavalos.

Os filhotes nascem cegos e ficam com a mãe cerca de dois anos. A onça é protegida por lei, mas perde terreno onde a floresta é derrubada.

[[Categoria:Animais]]</text>
    </revision>
  </page>
  <page>
    <title>Categoria:Rios de Portugal</title>
    <ns>14</ns>
    <id>28</id>
    <revision>
      <id>28</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="74" xml:space="preserve">Esta categoria reúne os artigos sobre os rios que correm em [[Portugal]].</text>
    </revision>
  </page>
  <page>
    <title>Portugal</title>
    <ns>0</ns>
    <id>29</id>
    <revision>
      <id>29</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1126" xml:space="preserve">'''Portugal''' é um país do sul da Europa, com cerca de dez milhões de habitantes. Faz fronteira com a [[Espanha]] a norte e a leste, e é banhado pelo oceano Atlântico a sul e a oeste. A capital é [[Lisboa]].

== Geografia ==
O norte é montanhoso e úmido, e o sul é plano e seco. Os maiores rios nascem na Espanha: o [[Rio Minho|Minho]], o [[Rio Douro|Douro]], o [[Rio Tejo|Tejo]] e o [[Rio Guadiana|Guadiana]]. Entre o Minho e o Douro há muitas aldeias e campos pequenos. Entre o Douro e o Tejo ficam as serras mais altas e o vale do [[Rio Mondego|Mondego]]. Entre o Tejo e o Guadiana há poucas aldeias e campos grandes.

Chove mais em [[Braga]] do que em [[Coimbra]], e mais em Coimbra do que em [[Évora]]. Na serra, a neve pode cair de novembro a abril. No sul, o calor dura de maio a setembro.

== História ==
O reino nasceu no {{séc|XII}} e chegou ao mar do sul no {{séc|XIII}}. Os navegadores exploraram a costa da África no {{séc|XV}} e chegaram ao Japão no {{séc|XVI}}. O último rei deixou o país em outubro de 1910, e a democracia chegou com a revolução de abril de 1974.

[[Categoria:Países]]</text>
    </revision>
  </page>
  <page>
    <title>Brasil</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>30</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="975" xml:space="preserve">O '''Brasil''' é o maior país da América do Sul, com mais de duzentos milhões de habitantes. Faz fronteira com dez países e é banhado pelo oceano Atlântico a leste. A primeira capital foi [[Salvador]], a segunda foi o Rio de Janeiro, e a terceira, Brasília, foi inaugurada em abril de 1960.

== Geografia ==
O norte é quente e úmido, coberto pela floresta que o [[Rio Amazonas|Amazonas]] atravessa. O interior do nordeste é quente e seco. No sul, o inverno é frio, e a neve pode cair nas serras em julho. Os campos do país produzem café, açúcar, milho, arroz e feijão.

== História ==
Muitos povos viviam no território quando os portugueses chegaram. A colônia enriqueceu com o açúcar no {{séc|XVII}} e com o ouro no {{séc|XVIII}}, à custa do trabalho de milhões de escravizados. A independência foi proclamada em setembro de 1822, a escravidão foi abolida em maio de 1888, e a república foi proclamada em novembro de 1889.

[[Categoria:Países]]</text>
    </revision>
  </page>
  <page>
    <title>Espanha</title>
    <ns>0</ns>
    <id>31</id>
    <revision>
      <id>31</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="608" xml:space="preserve">A '''Espanha''' é um país do sul da Europa, com mais de quarenta milhões de habitantes. Faz fronteira com [[Portugal]] a oeste e com a França a norte, e é banhada pelo mar Mediterrâneo a leste. A capital é Madri, onde a corte passou a viver no {{séc|XVI}}.

No centro do país, o verão é quente e seco, e o inverno é longo e frio. O norte é verde e chuvoso. Os campos do sul produzem azeite e laranjas, e o vale do [[Rio Douro|Douro]] produz trigo e vinho. O casamento da rainha de Castela com o futuro rei de Aragão, em outubro de 1469, preparou a união dos dois reinos.

[[Categoria:Países]]</text>
    </revision>
  </page>
  <page>
    <title>Guimarães</title>
    <ns>0</ns>
    <id>32</id>
    <revision>
      <id>32</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="601" xml:space="preserve">'''Guimarães''' é uma cidade do norte de [[Portugal]], perto de [[Braga]], com cerca de {{formatnum:150000}} habitantes no município. A cidade cresceu em volta de um mosteiro e de um castelo, e é conhecida pelas suas ruas estreitas e pelas suas praças de granito.

Segundo a tradição, o rei [[Afonso Henriques]] nasceu em Guimarães, e a corte viveu na cidade antes de partir para [[Coimbra]]. O palácio dos duques foi construído no {{séc|XV}}. A maior festa do ano é em agosto, mas os estudantes têm a sua, que começa em novembro e termina em dezembro.

[[Categoria:Cidades de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Santarém</title>
    <ns>0</ns>
    <id>33</id>
    <revision>
      <id>33</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="574" xml:space="preserve">'''Santarém''' é uma cidade do centro de [[Portugal]], a cerca de {{fmtn|80|quilômetros}} de [[Lisboa]]. Fica num planalto, na margem direita do [[Rio Tejo|Tejo]], e tem cerca de {{formatnum:60000}} habitantes. Foi tomada aos mouros no {{séc|XII}}, e a corte viveu muitas vezes em Santarém.

A cidade é conhecida pelas suas igrejas góticas e pela feira de agricultura, em junho. Os campos da região produzem milho, tomate, vinho e azeite. Quem visita Santarém no inverno pode ver, do alto das muralhas, o rio a cobrir a planície.

[[Categoria:Cidades de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Rio São Francisco</title>
    <ns>0</ns>
    <id>34</id>
    <revision>
      <id>34</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="514" xml:space="preserve">O '''São Francisco''' é um dos maiores rios do [[Brasil]]. Nasce na serra da Canastra, corre para norte, vira para leste e deságua no oceano Atlântico, entre [[Salvador]] e [[Recife]], depois de um percurso de quase três mil quilômetros.

O rio atravessa uma região quente e seca, onde a chuva pode faltar de maio a outubro. As suas águas enchem grandes barragens e regam os campos do vale. Nas margens, os agricultores cultivam uvas, manga e cebola, e criam cabras e ovelhas.

[[Categoria:Rios do Brasil]]</text>
    </revision>
  </page>
  <page>
    <title>Pedro I de Portugal</title>
    <ns>0</ns>
    <id>35</id>
    <revision>
      <id>35</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="599" xml:space="preserve">'''Pedro I''' foi o oitavo rei de [[Portugal]]. Era filho do rei Afonso IV e da rainha Beatriz, e nasceu em [[Coimbra]], em abril de 1320. Casou com Constança, mas amava Inês de Castro, que o pai mandou matar em janeiro de 1355. O filho revoltou-se, e foi a mãe que conseguiu a paz.

Pedro subiu ao trono em maio de 1357 e declarou mais tarde que Inês tinha sido sua mulher e era rainha. Mandou construir dois túmulos no mosteiro de Alcobaça, um para ela e outro para ele. Reinou quase dez anos, morreu em janeiro de 1367 e deixou o reino ao seu filho Fernando.

[[Categoria:Reis de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>João II de Portugal</title>
    <ns>0</ns>
    <id>36</id>
    <revision>
      <id>36</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="628" xml:space="preserve">'''João II''' foi rei de [[Portugal]] no {{séc|XV}}. Era filho do rei Afonso V e da rainha Isabel, e nasceu em [[Lisboa]], em 1455. Casou com a rainha Leonor e subiu ao trono em agosto de 1481, depois da morte do pai.

O rei mandou os seus navios para sul, à procura do caminho da Índia, e em junho de 1494 dividiu com Castela as terras por descobrir. A rainha protegeu os pobres e mandou construir um hospital. O filho dos dois casou em [[Évora]] e morreu em [[Santarém]], ao cair de um cavalo. João morreu em outubro de 1495 e deixou o reino ao seu primo [[Manuel I de Portugal|Manuel]].

[[Categoria:Reis de Portugal]]</text>
    </revision>
  </page>
  <page>
    <title>Trigo</title>
    <ns>0</ns>
    <id>37</id>
    <revision>
      <id>37</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="477" xml:space="preserve">O '''trigo''' é um cereal de clima temperado, cultivado há cerca de dez mil anos. Em [[Portugal]], o trigo é semeado no outono e colhido no verão, sobretudo nos campos do sul. A planta precisa de chuva na primavera e de sol em junho.

Com o grão de trigo se faz a farinha, e com a farinha se fazem o pão, a massa e os bolos. A palha serve de cama às vacas e aos cavalos. O [[Brasil]] produz trigo no sul, mas compra muito trigo a outros países.

[[Categoria:Alimentos]]</text>
    </revision>
  </page>
  <page>
    <title>Milho</title>
    <ns>0</ns>
    <id>38</id>
    <revision>
      <id>38</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="542" xml:space="preserve">O '''milho''' é um cereal da América, cultivado há cerca de nove mil anos. Chegou a [[Portugal]] no {{séc|XVI}} e tomou o lugar do centeio nos vales do norte. O milho é semeado na primavera e colhido no outono, muitas vezes ao lado do [[feijão]]. A planta precisa de calor e de água em julho e em agosto.

Com o grão de milho se faz farinha para o pão e para os bolos. No [[Brasil]], o milho é comido cozido ou assado nas festas de junho. Grande parte da colheita alimenta as galinhas, os porcos e as vacas.

[[Categoria:Alimentos]]</text>
    </revision>
  </page>
  <page>
    <title>Arroz</title>
    <ns>0</ns>
    <id>39</id>
    <revision>
      <id>39</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="510" xml:space="preserve">O '''arroz''' é um cereal da Ásia, cultivado há mais de sete mil anos. Chegou à [[Espanha]] com os mouros. Em [[Portugal]], o arroz é semeado na primavera e colhido no outono, nos vales do [[Rio Tejo|Tejo]] e do [[Rio Mondego|Mondego]]. A planta precisa de calor e cresce em campos cobertos de água.

O grão de arroz é cozido em água e servido com carne, com peixe ou com [[feijão]]. O [[Brasil]] produz arroz sobretudo no sul, onde é semeado em outubro e colhido em março.

[[Categoria:Alimentos]]</text>
    </revision>
  </page>
  <page>
    <title>Feijão</title>
    <ns>0</ns>
    <id>40</id>
    <revision>
      <id>40</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="512" xml:space="preserve">O '''feijão''' é a semente de uma planta da América, cultivada há milhares de anos. Chegou à Europa no {{séc|XVI}}, como o [[milho]] e a batata. O feijão é semeado na primavera e colhido no verão. A planta precisa de sol e não resiste à geada.

O grão de feijão pode ser preto, branco ou vermelho, e depois de seco guarda-se durante meses. É cozido em água e servido com [[arroz]], com farinha ou com carne de porco. O [[Brasil]] produz feijão em quase todas as regiões.

[[Categoria:Alimentos]]</text>
    </revision>
  </page>
  <page>
    <title>Cão</title>
    <ns>0</ns>
    <id>41</id>
    <revision>
      <id>41</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="451" xml:space="preserve">O '''cão''' é um animal doméstico que descende do [[lobo]] e vive com o homem há mais de dez mil anos. Come carne, mas também arroz e pão. No campo, o cão guarda a casa e o rebanho; na cidade, faz companhia às famílias.

Os filhotes nascem cegos, depois de dois meses de gestação, e bebem o leite da mãe durante seis ou sete semanas. Um cão pequeno pode viver quinze anos, e um cão grande raramente passa dos doze.

[[Categoria:Animais]]</text>
    </revision>
  </page>
  <page>
    <title>Gato</title>
    <ns>0</ns>
    <id>42</id>
    <revision>
      <id>42</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="421" xml:space="preserve">O '''gato''' é um animal doméstico da mesma família do [[lince]] e da [[onça]]. Aproximou-se do homem quando os agricultores começaram a guardar trigo, que atraía os ratos. O gato dorme de dia, caça de noite e come carne e peixe.

Os filhotes nascem cegos, quase sempre na primavera ou no verão, e bebem o leite da mãe durante sete ou oito semanas. Um gato pode viver quinze ou vinte anos.

[[Categoria:Animais]]</text>
    </revision>
  </page>
  <page>
    <title>Cavalo</title>
    <ns>0</ns>
    <id>43</id>
    <revision>
      <id>43</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="459" xml:space="preserve">O '''cavalo''' é um animal doméstico da mesma família do burro. Vive com o homem há mais de quatro mil anos, e come erva, palha e aveia. Durante séculos, o cavalo puxou carroças, lavrou os campos e levou os soldados para a guerra.

Os filhotes nascem na primavera, depois de onze meses de gestação, e andam poucas horas depois. Um cavalo pode viver trinta anos. O cavalo chegou ao [[Brasil]] com os portugueses, no {{séc|XVI}}.

[[Categoria:Animais]]</text>
    </revision>
  </page>
</mediawiki>
