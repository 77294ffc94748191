import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OPTIONS_PAGE, optionsPage } from '../../scripts/options-page.js';

test('the page of options is current: `npm run docs` renews it', () => {
  expect(readFileSync(OPTIONS_PAGE, 'utf8').replaceAll('\r\n', '\n')).toBe(optionsPage());
});
