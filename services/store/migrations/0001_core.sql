-- Columns that carry users' data are json, not jsonb, which cannot hold NUL.

-- Chunks of files, indexes of chunks and directory listings, each named by its SHA-256.
create table objects (
  hash bytea primary key,
  data bytea not null,
  touched_at timestamptz not null default now()
);

create table workspaces (
  id text primary key,
  seq bigint generated always as identity unique,
  name text not null,
  tenant_id text,
  head text not null,
  settings json not null,
  created_at timestamptz not null default now()
);
create index on workspaces (tenant_id, seq);

create table grants (
  workspace_id text not null references workspaces on delete cascade,
  actor text not null,
  seq bigint generated always as identity,
  scope text not null,
  mode text not null check (mode in ('none', 'read', 'propose', 'commit'))
);
create index on grants (workspace_id, actor);
create index on grants (actor);

create table commits (
  id text primary key,
  seq bigint generated always as identity,
  workspace_id text not null references workspaces on delete cascade,
  line text not null check (line in ('head', 'draft', 'conflict')),
  parent text,
  tree text not null,
  author json not null,
  actor text,
  -- The author's grants at the time, which bound what the command and the message can mention.
  author_grants json not null,
  session_id text,
  run_id text,
  command text,
  message text,
  counts json not null,
  created_at timestamptz not null default clock_timestamp()
);
create index on commits (workspace_id, line, seq);
create index on commits (run_id) where run_id is not null;

create table agents (
  id text primary key,
  seq bigint generated always as identity unique,
  config json not null
);

create table sessions (
  id text primary key,
  seq bigint generated always as identity unique,
  workspace_id text not null references workspaces on delete cascade,
  actor text not null,
  agent_id text,
  budget_usd double precision,
  blocked_tools text[] not null,
  -- Both are null unless the session is a draft.
  draft_base text,
  draft_head text,
  worker text,
  last_message_id text,
  -- These two follow the log: the archiver writes them.
  read_message_id text,
  open_run_id text,
  created_at timestamptz not null default now()
);
create index on sessions (workspace_id, seq);
create index on sessions (actor, seq);

create table messages (
  id text primary key,
  session_id text not null references sessions on delete cascade
);
create index on messages (session_id);

create table executions (
  id text primary key,
  seq bigint generated always as identity,
  session_id text not null references sessions on delete cascade,
  run_id text,
  command text not null,
  timeout_ms integer not null,
  status text not null,
  worker text,
  approval_id text,
  cancel_requested boolean not null default false,
  result json,
  stored_output json,
  created_at timestamptz not null default now(),
  started_at timestamptz
);
create index on executions (session_id, seq);
create index executions_open on executions (session_id, seq) where status in ('queued', 'awaiting_approval', 'running');
create unique index one_running_execution_per_session on executions (session_id) where status = 'running';

create table approvals (
  id text primary key,
  seq bigint generated always as identity unique,
  session_id text not null references sessions on delete cascade,
  execution_id text,
  run_id text,
  command text not null,
  status text not null default 'pending',
  reason text,
  decided_by text,
  created_at timestamptz not null default now(),
  expires_at timestamptz not null
);
create index on approvals (session_id);
create index approvals_pending on approvals (expires_at) where status = 'pending';

create table tokens (
  id text primary key,
  secret_hash text not null unique,
  actor text not null,
  session_id text references sessions on delete cascade,
  read_only boolean not null,
  expires_at timestamptz
);
create index on tokens (session_id) where session_id is not null;

create table outbox (
  seq bigint generated always as identity primary key,
  event json not null
);

create table archive (
  cursor bigint primary key,
  id text not null unique,
  workspace_id text not null,
  session_id text,
  channel text not null,
  event json not null
);
create index on archive (workspace_id, cursor);
create index on archive (session_id, cursor);

-- The data of events that were too large for the stream.
create table event_data (
  event_id text primary key,
  workspace_id text not null references workspaces on delete cascade,
  session_id text,
  data json not null
);
create index on event_data (workspace_id);

create table log_state (
  only_row boolean primary key default true check (only_row),
  archived bigint not null default 0,
  stream_created boolean not null default false
);
insert into log_state default values;
