/** Opaque, so that it fits the query of any list: pass it on. */
interface Position {
  after?: never;
}

/** Yields every item of a list, fetching each page as it is needed: `paginate((page) => belay.sessions.list(page))`. */
export async function* paginate<Item>(
  list: (page: Position) => Promise<{ data: Item[]; next: string | number | null }>,
): AsyncGenerator<Item> {
  for (let page = await list({}); ; page = await list({ after: page.next as never })) {
    yield* page.data;
    if (page.next === null) return;
  }
}
