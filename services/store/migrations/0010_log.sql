-- Subjects of the stream that hold erased events between records of spend, and how far each has been cleared of them.
create table sifting (
  subject text primary key,
  reached bigint not null default 0,
  turns integer not null default 0
);

-- The direct subscribers that are sent copies of the events that they may see. The others read the log's own subjects.
create table feeds (
  subscriber_id text primary key references subscribers on delete cascade,
  -- When NATS made the consumer that the copies went to.
  consumer_created text,
  -- The cursor up to which the log has been copied.
  copied bigint not null,
  -- The cursor up to which every copy is known to be acknowledged.
  acknowledged bigint not null,
  -- Copied since the subscriber last had nothing to fetch.
  backlog_bytes bigint not null default 0
);
