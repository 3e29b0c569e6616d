alter table tokens
  add column seq bigint generated always as identity unique,
  add column created_at timestamptz not null default now();
create index on tokens (actor, seq);
create index on tokens (expires_at) where expires_at is not null;

-- A key outlives its answer, so that a late retry cannot bring back what has been erased.
create table idempotency_keys (
  key text primary key,
  fingerprint text not null,
  holder text not null,
  held_until timestamptz not null,
  answered boolean not null default false,
  created_at timestamptz not null default now()
);
create index on idempotency_keys (created_at);

create table idempotent_answers (
  key text primary key references idempotency_keys on delete cascade,
  workspace_id text references workspaces on delete cascade,
  session_id text references sessions on delete cascade,
  sealed text not null
);
create index on idempotent_answers (workspace_id) where workspace_id is not null;
create index on idempotent_answers (session_id) where session_id is not null;
