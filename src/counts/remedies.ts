// What mends each part of a space when it is damaged.
export const SPOOL_REMEDY = 'Delete the spool folder of this space, and give the input again.';
export const COUNTS_REMEDY = 'Delete the counts folder of this space, and run "halvec reduce" on it.';
