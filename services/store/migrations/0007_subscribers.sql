create table subscribers (
  id text primary key,
  seq bigint generated always as identity unique,
  name text not null unique,
  -- Null means every type.
  types text[],
  secret_hash text not null unique,
  -- Null unless the subscriber reads straight from NATS.
  consumer text,
  created_at timestamptz not null default now()
);
