/** For halvec's `loadTagger`. */
export const tagger: URL;
/** For halvec's `loadVectors`. */
export const vectors: URL;
