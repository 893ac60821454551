/**
 * An entry's parameter for which the caller gives a message, such as the cause in "Line 3: CAUSE".
 * It reaches the entry in words.
 */
export type Phrase = string & { readonly isPhrase: true };
