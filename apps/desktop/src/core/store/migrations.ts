/** Step N takes a database from `user_version` N - 1 to N. A released step never changes: add another. */
export const migrations: string[] = [
  `
  CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  -- A built-in provider has a row only once the user changes it.
  CREATE TABLE providers (id TEXT PRIMARY KEY, provider TEXT NOT NULL, sealed TEXT NOT NULL) STRICT;
  CREATE TABLE offers (provider TEXT PRIMARY KEY, offers TEXT NOT NULL) STRICT;

  CREATE TABLE projects (id TEXT PRIMARY KEY, path TEXT NOT NULL UNIQUE, trusted INTEGER NOT NULL) STRICT;
  CREATE TABLE consents (
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    exposure TEXT NOT NULL,
    PRIMARY KEY (project_id, exposure)
  ) STRICT;

  CREATE TABLE entries (
    id TEXT PRIMARY KEY,
    project_id TEXT REFERENCES projects ON DELETE CASCADE,
    position INTEGER NOT NULL,
    source TEXT NOT NULL,
    filters TEXT NOT NULL,
    enabled INTEGER NOT NULL,
    required INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE entries_off (
    entry_id TEXT NOT NULL REFERENCES entries ON DELETE CASCADE,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    PRIMARY KEY (entry_id, project_id)
  ) STRICT;
  INSERT INTO entries VALUES ('auto-detect', NULL, 0, '{"detect":true}', '["*"]', 1, 0);

  CREATE TABLE payloads (sha256 TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
  CREATE TABLE receipts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT NOT NULL REFERENCES payloads,
    previous_sha256 TEXT REFERENCES payloads,
    channel TEXT NOT NULL,
    parts TEXT NOT NULL
  ) STRICT;

  CREATE TABLE threads (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    parent_id TEXT REFERENCES threads ON DELETE SET NULL,
    relation TEXT,
    request_id TEXT UNIQUE,
    title TEXT,
    provider TEXT NOT NULL,
    folder TEXT NOT NULL,
    mode TEXT NOT NULL,
    model TEXT,
    agent_writes_memory INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'idle',
    unread INTEGER NOT NULL DEFAULT 0,
    archived INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    deleted_at INTEGER,
    conversation TEXT NOT NULL DEFAULT '{}',
    draft TEXT NOT NULL DEFAULT ''
  ) STRICT;
  CREATE INDEX threads_by_parent ON threads (parent_id);
  CREATE INDEX threads_by_project ON threads (project_id);

  CREATE TABLE queue (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    thread_id TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    message TEXT NOT NULL
  ) STRICT;
  CREATE INDEX queue_by_thread ON queue (thread_id);

  -- A field is its newest revision. Numbers rise per owner; a stale save has none.
  CREATE TABLE revisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id TEXT REFERENCES projects ON DELETE CASCADE,
    thread_id TEXT REFERENCES threads ON DELETE CASCADE,
    owner TEXT NOT NULL AS (coalesce(thread_id, project_id, 'global')),
    name TEXT NOT NULL,
    number INTEGER,
    author TEXT NOT NULL,
    edit TEXT,
    at INTEGER NOT NULL,
    agent_lines TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX revisions_by_field ON revisions (owner, name, number);
  CREATE INDEX revisions_by_thread ON revisions (thread_id);

  -- An item is open while it streams, runs or waits for an answer.
  CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    thread_id TEXT REFERENCES threads ON DELETE CASCADE,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    open INTEGER NOT NULL,
    undo TEXT,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX log_by_thread ON log (thread_id);
  CREATE INDEX log_open ON log (thread_id) WHERE open;
  CREATE INDEX log_receipts ON log (body ->> 'receiptId') WHERE kind = 'receipt';

  -- Trigrams find the middle of an identifier, and words in scripts without spaces.
  CREATE VIRTUAL TABLE messages USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'trigram');
  CREATE TRIGGER message_added AFTER INSERT ON log WHEN new.kind IN ('user', 'assistant') AND NOT new.open
    BEGIN INSERT INTO messages (rowid, text) VALUES (new.id, new.body ->> 'text'); END;
  CREATE TRIGGER message_ended AFTER UPDATE ON log WHEN new.kind = 'assistant' AND old.open AND NOT new.open
    BEGIN INSERT INTO messages (rowid, text) VALUES (new.id, new.body ->> 'text'); END;
  CREATE TRIGGER message_deleted AFTER DELETE ON log WHEN old.kind IN ('user', 'assistant') AND NOT old.open
    BEGIN DELETE FROM messages WHERE rowid = old.id; END;
  `,
];
