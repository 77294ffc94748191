// `train --init`: from Bosque's news to 500 tweets.
import { alone, dataPath } from './harness.js';
import { accuracyOf, BOSQUE, defaultOf, sampleOf, train } from './tagger-support.js';

const part = (split) => dataPath(`tagged/ud/pt_dantestocks-ud-${split}.conllu`);

export default async function* () {
  const tweets = { language: 'pt', train: await sampleOf(part('train'), 500), test: part('dev') };
  const news = await defaultOf('bosque', BOSQUE);
  const both = train('tweets-after-news', tweets.train, ['--init', news.model]);
  const models = { Bosque: news, 'the tweets': await defaultOf('tweets', tweets), '`--init`': both };
  for (const [name, { model }] of Object.entries(models)) {
    yield alone(`${name}: on other tweets`, accuracyOf(tweets, model).overall, '%');
    yield alone(`${name}: on Bosque`, accuracyOf(BOSQUE, model).overall, '%');
  }
  yield alone('`--init`: CPU time', both.cpuSeconds, 's');
}
