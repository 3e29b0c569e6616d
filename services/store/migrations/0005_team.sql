-- The effects that have been had, so that a call which is repeated after a crash has none.
create table effects (
  id text primary key,
  workspace_id text not null references workspaces on delete cascade,
  -- The id of what the effect made or changed.
  subject text not null
);
create index on effects (workspace_id);

create table memories (
  id text primary key,
  seq bigint generated always as identity,
  workspace_id text not null references workspaces on delete cascade,
  actor text not null,
  text text not null,
  tags text[] not null,
  words tsvector not null,
  created_at timestamptz not null default now()
);
create index on memories (workspace_id, actor, seq);

create table tasks (
  id text primary key,
  seq bigint generated always as identity,
  workspace_id text not null references workspaces on delete cascade,
  title text not null,
  description text not null,
  status text not null default 'todo',
  created_by json not null,
  claimed_by json,
  claimed_in text,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);
create index on tasks (workspace_id, seq);

create table task_comments (
  seq bigint generated always as identity primary key,
  task_id text not null references tasks on delete cascade,
  author json not null,
  text text not null,
  created_at timestamptz not null default now()
);
create index on task_comments (task_id, seq);

create table posts (
  id text primary key,
  workspace_id text not null references workspaces on delete cascade,
  number integer not null,
  author json not null,
  author_session text,
  text text not null,
  created_at timestamptz not null default clock_timestamp(),
  unique (workspace_id, number)
);

create table session_keys (
  workspace_id text not null,
  actor text not null,
  key text not null,
  session_id text not null unique references sessions on delete cascade,
  primary key (workspace_id, actor, key)
);
