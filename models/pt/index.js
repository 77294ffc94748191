// Bundlers know this pattern, and copy the files beside the page.
export const tagger = new URL('./tagger.model', import.meta.url);
export const vectors = new URL('./vectors.halvec', import.meta.url);
