-- An agent's total outlives its sessions and their workspaces, so that deleting one refunds nothing.
alter table agents add column spent_usd numeric not null default 0;

alter table sessions
  add column title text,
  add column updated_at timestamptz not null default now(),
  -- The commit that the session began on, and the cursor of its first event.
  add column first_head text,
  add column first_cursor bigint,
  add column forked_from json,
  add column spent_usd numeric not null default 0,
  -- What the model call after cursor held_at may cost. The hold is over once settled_at has passed it.
  add column held_usd numeric not null default 0,
  add column held_at bigint not null default -1,
  add column settled_at bigint not null default 0;
create index sessions_holding on sessions (agent_id) where held_at >= settled_at;

alter table messages add column text_hash bytea;

-- The cursor of the commit's event, by which a fork finds the files of any moment.
alter table commits add column cursor bigint;
create index on commits (workspace_id, cursor);

-- The sum of cost.recorded events, by the hour. Like those events, a row outlasts its session but not its workspace.
create table spend (
  hour timestamptz not null,
  workspace_id text not null references workspaces on delete cascade,
  session_id text not null,
  actor text not null,
  agent_id text not null,
  model text not null,
  calls bigint not null,
  unpriced_calls bigint not null,
  input_tokens bigint not null,
  output_tokens bigint not null,
  cached_input_tokens bigint not null,
  cache_write_tokens bigint not null,
  cost_usd numeric not null,
  primary key (session_id, hour, agent_id, model)
);
create index on spend (hour);
create index on spend (workspace_id, hour);
