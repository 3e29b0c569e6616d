export function dataOf(events, wanted) {
  return events.filter(({ type }) => type === wanted).map(({ data }) => data);
}

export function endOf(events) {
  return dataOf(events, "run.finished").at(-1);
}

export function using(primaryProvider, primaryModel, more = {}) {
  return { primaryProvider, primaryModel, ...more };
}

/** A script that gives these answers to successive requests, whatever their history, and then repeats the last. */
export function inOrder(...answers) {
  let next = 0;
  return () => answers[Math.min(next++, answers.length - 1)];
}

/** An answer that waits until the test lets it go. */
export function gate(answer) {
  let release = () => {};
  const held = new Promise((resolve) => (release = () => resolve(answer)));
  return { held, release };
}
