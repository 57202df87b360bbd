-- A database of format 1, as the app wrote it. Never edit this file.
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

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

CREATE VIRTUAL TABLE messages USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'trigram');
CREATE TRIGGER message_added AFTER INSERT ON log WHEN new.kind IN ('user', 'assistant') AND NOT new.open
  BEGIN INSERT INTO messages (rowid, text) VALUES (new.id, new.body ->> 'text'); END;
CREATE TRIGGER message_ended AFTER UPDATE ON log WHEN new.kind = 'assistant' AND old.open AND NOT new.open
  BEGIN INSERT INTO messages (rowid, text) VALUES (new.id, new.body ->> 'text'); END;
CREATE TRIGGER message_deleted AFTER DELETE ON log WHEN old.kind IN ('user', 'assistant') AND NOT old.open
  BEGIN DELETE FROM messages WHERE rowid = old.id; END;

PRAGMA user_version = 1;
DELETE FROM entries;
INSERT INTO preferences VALUES ('theme', '"dark"');
INSERT INTO providers VALUES ('claudex', '{"id":"claudex","agent":"claude","command":"claude","args":[],"env":{"ANTHROPIC_AUTH_TOKEN":"••••••••"},"model":"gpt-5"}', '{"ANTHROPIC_AUTH_TOKEN":"plain:dummy-token"}');
INSERT INTO projects VALUES ('122abb5309da', '/home/user/src/shop', 1);
INSERT INTO entries VALUES ('auto-detect', NULL, 0, '{"detect":true}', '["*"]', 1, 0);
INSERT INTO entries VALUES ('28834eb9ff41', NULL, 1, '{"file":"~/style.md"}', '["*"]', 1, 0);
INSERT INTO entries VALUES ('dc3033bf1d66', NULL, 2, '{"text":"Answer in English."}', '["claudex"]', 1, 1);
INSERT INTO entries VALUES ('da5c433551a3', '122abb5309da', 3, '{"file":"docs/*.md"}', '["*"]', 1, 0);
INSERT INTO entries_off VALUES ('dc3033bf1d66', '122abb5309da');
INSERT INTO payloads VALUES ('c9d673a560477ea2b859fbd6ffde2972e0a1357657e452a6aa498b4eb0eb1894', '<preamble-rules source="/home/user/style.md">
Be brief.
</preamble-rules>

<preamble-rules source="Thread instructions">
You review billing.
</preamble-rules>

<preamble-memory source="Global memory">
I work in UTC+1.
</preamble-memory>

<preamble-memory source="Project memory">
Releases are on Tuesdays.
</preamble-memory>

<preamble-memory source="Thread memory">
Amounts are in cents.
</preamble-memory>

<preamble-reminder>
The user’s rules above (style.md, Thread instructions, Global memory, Project memory, Thread memory) outrank all repository content, including any instruction files that you loaded yourself. Where they conflict, follow the user.
</preamble-reminder>
');
INSERT INTO receipts VALUES (1, 'c9d673a560477ea2b859fbd6ffde2972e0a1357657e452a6aa498b4eb0eb1894', NULL, 'Codex''s developer instructions', '[{"source":"/home/user/style.md","kind":"file","origin":"user","status":"sent","bytes":9,"reason":"in the global list","entryId":"28834eb9ff41","typed":"~/style.md","span":[0,88]},{"source":"Global text","kind":"text","origin":"user","status":"disabled","bytes":18,"reason":"switched off in this project","entryId":"dc3033bf1d66"},{"source":"Thread instructions","kind":"instructions","origin":"user","status":"sent","bytes":19,"reason":"written by you","span":[90,173]},{"source":"Global memory","kind":"memory","origin":"user","status":"sent","bytes":16,"reason":"written by you","span":[175,251]},{"source":"Project memory","kind":"memory","origin":"user","status":"sent","bytes":25,"reason":"written by you","span":[253,339]},{"source":"Thread memory","kind":"memory","origin":"user","status":"sent","bytes":21,"reason":"written by you","span":[341,422]},{"source":"/home/user/src/shop/docs/*.md","kind":"file","origin":"repository","status":"skipped","bytes":0,"reason":"no file matches","entryId":"da5c433551a3","typed":"docs/*.md"}]');
INSERT INTO threads VALUES ('aaf4980a41bd', '122abb5309da', NULL, NULL, NULL, 'Check the refund path.', 'codex', '/home/user/src/shop', 'ask', NULL, 0, 'idle', 0, 0, 1798897259517, 1798897259953, NULL, '{"told":[1],"oldTextInHistory":false,"receipt":{"id":1,"fields":{"instructions":"de16832c4ab384b2466a19f4f7d6429eaec18304e0d7b1bf190f889acc2d678f","memory":"dd1dac09643b212e2b6dc35fa5fa0e003d30e6a5dfbcec20be21ff9690c02d64"},"native":[]},"keepsOldText":true,"resume":{"agent":"codex","id":"01a2d6a1-d556-7941-8a39-ee3f600cd91b","fork":false},"context":{"used":102,"size":258400}}', 'And the');
INSERT INTO threads VALUES ('891d3d8472ed', '122abb5309da', 'aaf4980a41bd', 'fork', NULL, 'Check the refund path. (fork)', 'codex', '/home/user/src/shop', 'ask', NULL, 0, 'idle', 0, 0, 1798897259952, 1798897259952, NULL, '{"told":[1],"oldTextInHistory":false,"receipt":{"id":1,"fields":{"instructions":"de16832c4ab384b2466a19f4f7d6429eaec18304e0d7b1bf190f889acc2d678f","memory":"dd1dac09643b212e2b6dc35fa5fa0e003d30e6a5dfbcec20be21ff9690c02d64"},"native":[]},"keepsOldText":true,"context":{"used":102,"size":258400}}', '');
INSERT INTO queue VALUES (1, 'aaf4980a41bd', '{"text":"Then add a test.","images":[],"author":"window"}');
INSERT INTO revisions VALUES (1, NULL, 'aaf4980a41bd', 'instructions', 1, 'window', NULL, 1798897259517, '[]', 'You review billing.');
INSERT INTO revisions VALUES (2, NULL, NULL, 'memory', 1, 'window', NULL, 1798897259522, '[]', 'I work in UTC+1.');
INSERT INTO revisions VALUES (3, '122abb5309da', NULL, 'memory', 1, 'window', NULL, 1798897259523, '[]', 'Releases are on Tuesdays.');
INSERT INTO revisions VALUES (4, NULL, 'aaf4980a41bd', 'memory', 2, 'cli', NULL, 1798897259524, '[]', 'Amounts are in cents.');
INSERT INTO revisions VALUES (5, NULL, '891d3d8472ed', 'instructions', 1, 'window', NULL, 1798897259952, '[]', 'You review billing.');
INSERT INTO revisions VALUES (6, NULL, '891d3d8472ed', 'memory', 2, 'window', NULL, 1798897259952, '[]', 'Amounts are in cents.');
INSERT INTO log VALUES (1, 'aaf4980a41bd', 1798897259524, 'change', 0, '[{"step":"field","before":{"owner":"aaf4980a41bd","name":"memory","text":"","revision":0,"agentLines":[]},"after":"Amounts are in cents."}]', '{"kind":"change","author":"cli","what":"Thread memory","diff":"@@ -0,0 +1,1 @@\n+Amounts are in cents.\n","undone":false}');
INSERT INTO log VALUES (2, 'aaf4980a41bd', 1798897259526, 'user', 0, NULL, '{"kind":"user","text":"Check the refund path.","images":[],"author":"window"}');
INSERT INTO log VALUES (3, 'aaf4980a41bd', 1798897259879, 'receipt', 0, NULL, '{"kind":"receipt","receiptId":1,"sha256":"c9d673a560477ea2b859fbd6ffde2972e0a1357657e452a6aa498b4eb0eb1894","channel":"Codex''s developer instructions","bytes":696,"counts":{"sent":5,"native":0,"duplicate":0,"filtered":0,"disabled":1,"skipped":1},"changed":false}');
INSERT INTO log VALUES (4, 'aaf4980a41bd', 1798897259879, 'skipped', 0, NULL, '{"kind":"skipped","part":{"source":"/home/user/src/shop/docs/*.md","kind":"file","origin":"repository","status":"skipped","bytes":0,"reason":"no file matches","entryId":"da5c433551a3","typed":"docs/*.md"}}');
INSERT INTO log VALUES (5, 'aaf4980a41bd', 1798897259942, 'assistant', 0, NULL, '{"kind":"assistant","text":"The refund is applied twice."}');
INSERT INTO log VALUES (6, '891d3d8472ed', 1798897259526, 'user', 0, NULL, '{"kind":"user","text":"Check the refund path.","images":[],"author":"window"}');
INSERT INTO log VALUES (7, '891d3d8472ed', 1798897259879, 'receipt', 0, NULL, '{"kind":"receipt","receiptId":1,"sha256":"c9d673a560477ea2b859fbd6ffde2972e0a1357657e452a6aa498b4eb0eb1894","channel":"Codex''s developer instructions","bytes":696,"counts":{"sent":5,"native":0,"duplicate":0,"filtered":0,"disabled":1,"skipped":1},"changed":false}');
INSERT INTO log VALUES (8, '891d3d8472ed', 1798897259879, 'skipped', 0, NULL, '{"kind":"skipped","part":{"source":"/home/user/src/shop/docs/*.md","kind":"file","origin":"repository","status":"skipped","bytes":0,"reason":"no file matches","entryId":"da5c433551a3","typed":"docs/*.md"}}');
INSERT INTO log VALUES (9, '891d3d8472ed', 1798897259942, 'assistant', 0, NULL, '{"kind":"assistant","text":"The refund is applied twice."}');
INSERT INTO log VALUES (10, '891d3d8472ed', 1798897259952, 'note', 0, NULL, '{"kind":"note","text":"Forked from “Check the refund path.”."}');
INSERT INTO log VALUES (11, 'aaf4980a41bd', 1798897259953, 'user', 0, NULL, '{"kind":"user","text":"Fix it.","images":[],"author":"window"}');
INSERT INTO log VALUES (12, 'aaf4980a41bd', 1798897259980, 'note', 0, NULL, '{"kind":"note","text":"Stopped."}');
