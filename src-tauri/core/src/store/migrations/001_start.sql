-- An analysis that the user has opened or written on.
CREATE TABLE analyses (
    id        TEXT PRIMARY KEY,
    run_id    TEXT UNIQUE,
    system    TEXT NOT NULL,
    commit_id TEXT,
    records   INTEGER NOT NULL,
    opening   TEXT NOT NULL,    -- JSON: the report's files or pasted text, its repository and commit
    opened_at TEXT NOT NULL,
    listed    INTEGER NOT NULL  -- 0 once it is removed from the library; its work stays
) STRICT;

-- The ids of analyses that proved to be one with another, for a window that still has them open.
CREATE TABLE aliases (
    id       TEXT PRIMARY KEY,
    analysis TEXT NOT NULL REFERENCES analyses ON DELETE CASCADE
) STRICT;

-- A few hashes of each member's paragraphs, by which text with no run id is recognised.
CREATE TABLE marks (
    analysis TEXT NOT NULL REFERENCES analyses ON DELETE CASCADE,
    member   TEXT NOT NULL,
    mark     TEXT NOT NULL,
    PRIMARY KEY (analysis, member, mark)
) STRICT, WITHOUT ROWID;
CREATE INDEX marks_by_mark ON marks (mark);

-- Everything that analysts write. Rows are only ever added.
CREATE TABLE revisions (
    analysis TEXT NOT NULL REFERENCES analyses ON DELETE CASCADE,
    id       TEXT NOT NULL,
    revision TEXT NOT NULL,     -- JSON
    PRIMARY KEY (analysis, id)
) STRICT;

-- The window's state, and text that is still being typed.
CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL         -- JSON
) STRICT;
