import { findProgram } from './programs.js';

const executablePath =
  process.env.HALVEC_CHROMIUM ??
  ['chromium', 'chromium-browser', 'google-chrome'].map(findProgram).find(Boolean);

/** Browser tests use `describe.skipIf(!hasChromium)`, so that they skip visibly where there is none. */
export const hasChromium = Boolean(executablePath);

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath, args: FLAGS });
}
