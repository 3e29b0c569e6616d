-- A null limit is no limit.
create table tenants (
  id text primary key,
  seq bigint generated always as identity unique,
  name text,
  monthly_budget_usd double precision,
  max_runs integer,
  max_sandboxes integer,
  max_storage_bytes bigint,
  platform_keys boolean not null default true,
  created_at timestamptz not null default now()
);

create table tenant_keys (
  tenant_id text not null references tenants on delete cascade,
  provider text not null,
  -- The key, as a JWE (AES-256-GCM).
  sealed text not null,
  primary key (tenant_id, provider)
);

-- A tenant's total outlives its workspaces, so that deleting one refunds nothing.
create table tenant_spend (
  tenant_id text not null,
  month timestamptz not null,
  spent_usd numeric not null,
  primary key (tenant_id, month)
);
insert into tenant_spend
select tenant_id, date_trunc('month', hour, 'UTC'), sum(cost_usd)
from spend join workspaces on id = workspace_id where tenant_id is not null group by 1, 2;

-- With this key, the archiver would wait for whoever has a workspace locked. Erasure deletes the rows itself.
alter table spend drop constraint spend_workspace_id_fkey;

-- The runs of tenants with a max_runs: those that have their turn, and those that wait for it.
create table run_turns (
  session_id text primary key references sessions on delete cascade,
  tenant_id text not null,
  seq bigint generated always as identity,
  running boolean not null default false
);
create index on run_turns (tenant_id, seq);

-- The size of the files in the commit's tree. Null until it is needed.
alter table commits add column bytes bigint;

-- Postgres reads no field of a json value that holds a NUL or half a surrogate pair.
alter table agents add column tenant_id text;
update agents set tenant_id =
  nullif(left(regexp_replace(config::text, '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json ->> 'tenantId', 256), '');

-- A tenant's admin has an empty actor.
alter table tokens
  add column tenant_id text,
  -- Null means all that its actor can.
  add column can text[],
  add check (actor <> '' or tenant_id is not null);
create index on tokens (tenant_id, seq) where tenant_id is not null;

alter table subscribers add column tenant_id text;

alter table connectors add column tenant_id text, drop constraint connectors_pkey;
create unique index on connectors (actor, variable, coalesce(tenant_id, ''));

alter table sessions
  add column metadata jsonb not null default '{}',
  add column instructions text,
  -- A tenant's own token opened it, so it gets none of the connectors that belong to no tenant.
  add column confined boolean not null default false,
  add column messages_sent integer not null default 0;
create index on sessions using gin (metadata jsonb_path_ops) where metadata <> '{}';
create index on session_keys (key);

alter table messages add column number integer;

-- A tenant exists from the first use of its id.
create function note_tenant() returns trigger language plpgsql as $$
begin
  insert into tenants (id) select new.tenant_id where not exists (select from tenants where id = new.tenant_id)
  on conflict do nothing;
  return null;
end $$;

do $$
declare owned text;
begin
  foreach owned in array array['workspaces', 'agents', 'tokens', 'connectors', 'subscribers'] loop
    execute format('insert into tenants (id) select tenant_id from %I where tenant_id is not null
                    group by 1 order by min(seq) on conflict do nothing', owned);
    execute format('create trigger note_tenant after insert or update of tenant_id on %I
                    for each row when (new.tenant_id is not null) execute function note_tenant()', owned);
  end loop;
end $$;
