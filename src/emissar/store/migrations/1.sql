-- `record` is the task's exchange as JSON. The other columns only find it. `caller` is the verified agent, or empty.
CREATE TABLE tasks (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    skill TEXT NOT NULL,
    state TEXT NOT NULL,
    caller TEXT NOT NULL,
    calling INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX tasks_calling ON tasks (seq) WHERE calling;
-- Serves every mix of the console's filters, and a new task only appends to its group.
CREATE INDEX tasks_by_group ON tasks (caller, skill, state);

-- An index of the reviews inside the records. `seq` is the queue's page cursor.
CREATE TABLE reviews (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    task_id TEXT NOT NULL,
    status TEXT NOT NULL,
    opened_ms INTEGER NOT NULL
) STRICT;
CREATE INDEX reviews_by_status ON reviews (status, seq);

-- Apart from the record, so that a late outcome never races a decision.
CREATE TABLE notices (
    review_id TEXT NOT NULL,
    outcome TEXT NOT NULL
) STRICT;
CREATE INDEX notices_by_review ON notices (review_id);

-- The delivery journal. `record` is the entry as JSON, and `summary` the part of it that a list shows.
-- `first_byte` is the size of all earlier entries, so that those past the size limit are found without a sum.
CREATE TABLE deliveries (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    handler TEXT NOT NULL,
    webhook_id TEXT NOT NULL,
    task_id TEXT,
    refused INTEGER NOT NULL,
    first_byte INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX deliveries_by_webhook_id ON deliveries (webhook_id);
CREATE INDEX deliveries_by_first_byte ON deliveries (first_byte);
CREATE INDEX replays_by_task ON deliveries (task_id) WHERE handler = 'replay';

-- Days are UTC days since 1970.
CREATE TABLE tallies (
    agent TEXT NOT NULL,
    day INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (agent, day, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE spending (
    day INTEGER PRIMARY KEY,
    messages INTEGER NOT NULL,
    bytes INTEGER NOT NULL
) STRICT;

-- The Zendesk tickets that were ordered. `key` is the ticket's external id, and `account` its Zendesk's origin.
CREATE TABLE tickets (
    key TEXT PRIMARY KEY,
    account TEXT NOT NULL,
    task_id TEXT NOT NULL,
    state TEXT NOT NULL,
    number INTEGER
) STRICT;
CREATE INDEX tickets_by_number ON tickets (number);

-- The outbox. A finished job keeps its row, with no `due_ms`, so that it is never ordered twice.
CREATE TABLE ticket_jobs (
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    payload TEXT NOT NULL,
    due_ms INTEGER,
    sent_ms INTEGER,
    failures INTEGER NOT NULL DEFAULT 0,
    deferrals INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    UNIQUE (key, kind)
) STRICT;
CREATE INDEX ticket_jobs_due ON ticket_jobs (due_ms) WHERE due_ms IS NOT NULL;
CREATE INDEX ticket_jobs_sent ON ticket_jobs (kind, sent_ms);

-- Until when an account's rate limit holds its jobs back.
CREATE TABLE ticket_pauses (
    account TEXT PRIMARY KEY,
    until_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The deliveries of Zendesk's trigger that were handled, by a digest of what was signed.
CREATE TABLE triggers (
    digest TEXT PRIMARY KEY,
    keep_until_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
