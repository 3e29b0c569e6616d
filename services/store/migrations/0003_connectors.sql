create table connectors (
  seq bigint generated always as identity,
  actor text not null,
  name text not null,
  -- Names that differ only in case, or in hyphens and underscores, would share a variable.
  variable text not null generated always as ('BELAY_CONNECTOR_' || upper(translate(name, '-', '_') collate "C") || '_URL') stored,
  base_url text not null,
  allow jsonb not null,
  header_names text[] not null,
  -- The headers, as a JWE (AES-256-GCM).
  sealed text not null,
  updated_at timestamptz not null default now(),
  primary key (actor, variable)
);
