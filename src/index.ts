export * from './browser.ts';
export type { ResourceOptions } from './jobs/resources.ts';
