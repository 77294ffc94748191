import { execFileSync } from 'node:child_process';

/** Tests import src/, but the command and worker threads load dist/, which must not lag behind it. */
export default function build(project) {
  const run = () => void execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
  run();
  project.onTestsRerun(run);
}
