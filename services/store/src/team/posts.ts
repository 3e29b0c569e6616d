import {
  BelayError,
  type Handlers,
  newEvent,
  newId,
  type Post,
  teamLimits,
  type teamOperations,
} from "@belay/protocol";
import { type Sql, toPage } from "../db/database.ts";
import type { Writing } from "../db/parts.ts";
import { joinTeam, once } from "./effects.ts";

type PostOperations = Pick<typeof teamOperations, "createPost" | "listPosts" | "unreadPosts">;

const COLUMNS = `p.id, p.number, p.author, p.text, p.created_at as "createdAt"`;

async function findPost(sql: Sql, postId: string): Promise<Post> {
  const [post] = await sql.rows<Post>(`select ${COLUMNS} from posts p where id = $1`, [postId]);
  if (!post) throw new BelayError("not_found", `there is no post ${postId}`);
  return post;
}

export const postHandlers: Handlers<PostOperations, Writing> = {
  async createPost(parts, { text, ...request }) {
    const postId = await once(parts, request, async ({ tx, by, origin }) => {
      const id = newId("post");
      await tx.rows(
        `insert into posts (id, workspace_id, number, author, author_session, text)
         select $1, $2, coalesce(max(number), 0) + 1, $3, $4, $5 from posts where workspace_id = $2`,
        [id, request.workspaceId, by, by.sessionId, text],
      );
      parts.outbox.announce(tx, newEvent(origin, "chat.posted", { post: await findPost(tx, id) }));
      return id;
    });
    return findPost(parts.db, postId);
  },

  async listPosts({ db }, { workspaceId, actor, ...page }) {
    await joinTeam(db, { workspaceId, actor });
    const rows = await db.rows<Post & { seq: number }>(
      `select ${COLUMNS}, number as seq from posts p where workspace_id = $1 and number < $2::bigint
       order by number desc limit $3`,
      [workspaceId, page.after ?? Number.MAX_SAFE_INTEGER, page.limit + 1],
    );
    return toPage(rows, page, ({ seq: _, ...post }) => post);
  },

  /** Asked before every turn, so it is one query, and an actor who has lost its grants gets no posts and no error. */
  async unreadPosts({ db }, { sessionId, after }) {
    const rows = await db.rows<Post & { unread: number }>(
      `select ${COLUMNS}, count(*) over () as unread from sessions s join posts p using (workspace_id)
       where s.id = $1 and p.number > $2 and p.created_at >= s.created_at and p.author_session is distinct from s.id
         and exists (select from grants where workspace_id = s.workspace_id and actor = s.actor and mode <> 'none')
       order by p.number desc limit $3`,
      [sessionId, after, teamLimits.postsPerTurn],
    );
    const posts = rows.map(({ unread: _, ...post }) => post).reverse();
    return { posts, omitted: (rows[0]?.unread ?? 0) - posts.length };
  },
};
