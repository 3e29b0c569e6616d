-- A row stays until its event is archived, so that a stream that is lost takes none of the store's events with it.
alter table outbox
  add column cursor bigint,
  add column traceparent text;
create index outbox_unsent on outbox (seq) where cursor is null;

-- An open run holds back trimming from its first event.
alter table archive add column run_id text;

alter table log_state
  drop column stream_created,
  -- The first cursor of the stream that belongs to this database. Null until there has been one.
  add column stream_start bigint,
  -- The data came from a backup, and the store has yet to give it a stream.
  add column restored boolean not null default false;
