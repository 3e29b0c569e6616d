/** Up to this length, V8's own search is linear. Beyond it, that can take the product of the two lengths. */
const NATIVE_CHARS = 250;

/** A text to look for in linear time, whoever chose it and the text around it. The method is Knuth, Morris and Pratt's. */
export class Needle {
  /** For each length of a start of the text, that of the longest shorter start with which it ends. */
  private readonly fallback = [0, 0];

  constructor(readonly text: string) {}

  /** As `haystack.indexOf(text, from)`. */
  indexIn(haystack: string, from: number): number {
    if (this.text.length <= NATIVE_CHARS) return haystack.indexOf(this.text, from);
    for (let [at, matched] = [from, 0]; at < haystack.length; at++) {
      matched = this.advance(matched, haystack.charCodeAt(at));
      if (matched === this.text.length) return at + 1 - matched;
    }
    return -1;
  }

  /** How much of the text is matched, if `matched` of it was and the character `code` follows. */
  advance(matched: number, code: number): number {
    let length = matched;
    while (length > 0 && this.text.charCodeAt(length) !== code) length = this.fallbackOf(length);
    return this.text.charCodeAt(length) === code ? length + 1 : 0;
  }

  private fallbackOf(length: number): number {
    const { fallback, text } = this;
    for (let known = fallback.length - 1; known < length; known++)
      fallback.push(this.advance(fallback[known] as number, text.charCodeAt(known)));
    return fallback[length] as number;
  }
}
