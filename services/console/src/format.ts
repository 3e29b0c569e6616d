const LOCALE = "en";

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString(LOCALE)} ${amount === 1 ? noun : plural}`;
}

/** One model call often costs a fraction of a cent, so small amounts keep more digits. */
export function dollars(amount: number): string {
  const maximumFractionDigits = amount < 0.01 ? 5 : amount < 1 ? 3 : 2;
  return amount.toLocaleString(LOCALE, { style: "currency", currency: "USD", maximumFractionDigits });
}

export function compact(amount: number): string {
  return amount.toLocaleString(LOCALE, { notation: "compact", maximumFractionDigits: 1 });
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function bytes(size: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(size, 1)) / 10));
  const amount = (size / 1024 ** power).toLocaleString(LOCALE, { maximumFractionDigits: 1 });
  return `${amount} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

export function ago(time: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString(LOCALE, { dateStyle: "medium" });
}

export function shortId(id: string): string {
  return id.slice(id.indexOf("_") + 1).slice(0, 7);
}

const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff]/gu;

/** Spells out the characters that could make a command or a name read as another: controls and changes of direction. */
export function revealed(text: string): string {
  return text.replace(INVISIBLE, (found) => `‹U+${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`);
}
