/** Yields every item of a list, fetching each page as it is needed: `paginate((page) => belay.sessions.list(page))`. */
export async function* paginate<Item, Next = string>(
  list: (page: { after?: NoInfer<Next> }) => Promise<{ data: Item[]; next: Next | null }>,
): AsyncGenerator<Item> {
  for (let page = await list({}); ; page = await list({ after: page.next })) {
    yield* page.data;
    if (page.next === null) return;
  }
}
