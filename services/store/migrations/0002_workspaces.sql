alter table workspaces add column forked_from json;

create index on commits (session_id) where line <> 'head';
create index on event_data (session_id) where session_id is not null;

-- Objects that were stored for a commit or a result that may be yet to come.
create table holds (
  workspace_id text not null references workspaces on delete cascade,
  session_id text references sessions on delete cascade,
  hashes bytea[] not null,
  created_at timestamptz not null default now()
);
create index on holds (workspace_id);
create index on holds (session_id) where session_id is not null;
create index on holds (created_at);

-- The ids of erased workspaces and sessions, by which an event that comes late is erased too.
create table erased (
  id text primary key,
  -- A collection has begun since.
  collected boolean not null default false
);
create index erased_uncollected on erased (id) where not collected;

-- The garbage collector's working state. A crash of Postgres empties all three tables together.
create unlogged table gc_cycle (
  only_row boolean primary key default true check (only_row),
  started_at timestamptz not null default now(),
  -- Null until the cycle has ended.
  next_at timestamptz
);

create unlogged table gc_unmarked (
  hash bytea primary key,
  touched_at timestamptz not null
);

-- Reachable objects that refer to others.
create unlogged table gc_reached (
  hash bytea not null,
  kind text not null check (kind in ('tree', 'index')),
  visited boolean not null default false,
  primary key (hash, kind)
);
create index gc_reached_unvisited on gc_reached (hash) where not visited;
